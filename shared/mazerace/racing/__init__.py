"""The rules of a race. Time is always passed in, as milliseconds since the race began."""
