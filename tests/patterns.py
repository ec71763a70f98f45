"""Random regular expressions and texts, for comparing our matches with a real engine's."""

ATOMS = [
    *"abABkié.-_ ",
    r"\n",
    r"\w",
    r"\W",
    r"\d",
    r"\s",
    r"\S",
    "[ab]",
    "[^a]",
    "[a-k]",
    r"[\w-]",
    r"[^\s\d]",
    r"\<",
    r"\x41",
    r"\u00c9",
    "[]a]",
    "}",
]
ASSERTIONS = ["^", "$", r"\b", r"\B", r"\A", r"\Z"]
JAVA_ATOMS = [
    r"\h",
    r"\v",
    r"\R",
    r"\p{Alpha}",
    r"\p{Lu}",
    r"\P{L}",
    r"\p{Punct}",
    r"\p{Lower}",
    r"\p{IsLatin}",
    r"\p{InBasicLatin}",
    r"\Qa.\E",
    "[a-z&&[^b]]",
    "[a[1-3]]",
    "[^a[b]]",
    "[[:digit:]]",
    r"\0141",
    r"\p{IsAlphabetic}",
    r"\p{javaLowerCase}",
]
REGEX_ATOMS = [r"\p{Lu}", r"\P{L}", r"\p{Greek}", "[[:alpha:]]", "[[:digit:]_]", "[[:punct:]]"]
REPEATS = ["*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "*+", "++", "?+"]
LETTERS = [
    *"aaabbABkKiIéÉ1٣²_-. <$\n\n\r\t",
    "\r\n",
    "\u0301",
    "\u212a",
    "\u00a0",
    "\u2028",
    "\x1c",
    "😀",
    "α",
]


def pattern(rng, atoms, flags):
    groups = 0

    def sequence(depth):
        return "".join(item(depth) for _ in range(rng.randint(1, 3)))

    def item(depth):
        nonlocal groups
        roll = rng.random()
        if roll < 0.13:
            return rng.choice(ASSERTIONS)
        if roll < 0.19:
            return f"(?<{rng.choice('=!')}{rng.choice(atoms[:20])})"
        if roll < 0.22 and groups and depth == 0:
            return r"(?:\1)"
        if roll < 0.45 and depth < 2:
            opening = rng.choice(["(", "(?:", "(?:", "(?>", "(?=", "(?!", f"(?{rng.choice('is')}:"])
            groups += opening == "("
            atom = opening + "|".join(sequence(depth + 1) for _ in range(rng.randint(1, 2))) + ")"
        else:
            atom = rng.choice(atoms)
        return atom + (rng.choice(REPEATS) if rng.random() < 0.35 and atom != " " else "")

    chosen = "".join(flag for flag in flags if rng.random() < 0.2)
    return (f"(?{chosen})" if chosen else "") + sequence(0)


def text(rng):
    return "".join(rng.choices(LETTERS, k=rng.randint(1, 10)))
