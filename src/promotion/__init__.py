"""How a change goes live: feedback, candidates, the gate, and going back."""
