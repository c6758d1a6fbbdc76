"""A room as a state machine: told what happened and when, it answers with effects."""
