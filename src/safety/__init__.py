"""The rules that recognise danger in a report."""
