"""The rules that `states.apply` calls, a topic each. They do no I/O and import nothing above them.

Each takes a record, checks it against the event, and only then changes the event.
"""
