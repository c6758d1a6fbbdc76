"""Rooms that outlive a process. The database does the coordinating, for one server or many."""
