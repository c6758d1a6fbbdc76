"""A name for a player who hasn't chosen one. Any pair of these words must be fit for a class."""

from random import Random

ADJECTIVES = (
    "Agile", "Amber", "Bold", "Bouncy", "Brave", "Breezy", "Bright", "Calm", "Cheerful", "Clever",
    "Cosmic", "Curious", "Daring", "Dashing", "Eager", "Fearless", "Friendly", "Gentle", "Gleeful",
    "Golden", "Happy", "Helpful", "Honest", "Jolly", "Keen", "Kind", "Lively", "Loyal", "Lucky",
    "Merry", "Mighty", "Nimble", "Noble", "Patient", "Plucky", "Polite", "Quick", "Radiant",
    "Silver", "Smiling", "Snowy", "Sparkly", "Speedy", "Steady", "Sunny", "Swift", "Wise", "Witty",
)  # fmt: skip
ANIMALS = (
    "Alpaca", "Antelope", "Badger", "Bison", "Cheetah", "Cricket", "Dolphin", "Eagle", "Falcon",
    "Finch", "Firefly", "Flamingo", "Gazelle", "Gecko", "Giraffe", "Hare", "Hedgehog", "Heron",
    "Jaguar", "Kangaroo", "Kestrel", "Koala", "Leopard", "Lion", "Llama", "Lynx", "Meerkat",
    "Moose", "Narwhal", "Ocelot", "Octopus", "Otter", "Owl", "Panda", "Pelican", "Penguin",
    "Puffin", "Quokka", "Reindeer", "Robin", "Seahorse", "Sparrow", "Squirrel", "Starfish",
    "Tiger", "Toucan", "Turtle", "Wombat",
)  # fmt: skip


def made_up_name(random: Random) -> str:
    """Such as "Brave Otter"."""
    return f"{random.choice(ADJECTIVES)} {random.choice(ANIMALS)}"
