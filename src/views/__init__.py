"""The log as people read it: queue, handover, figures and exports."""
