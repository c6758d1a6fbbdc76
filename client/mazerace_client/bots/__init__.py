"""Bots: ordinary clients of the public protocol that explore as people do."""
