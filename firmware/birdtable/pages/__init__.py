"""What can be shown, as plain values. A mode decides, a page says, a renderer draws.

Every text is already in the table's language. Nothing here knows a width, a row or a color.
"""

from collections import namedtuple

LONGEST_NAME = 10  # of a player

# A card. `deck` is its game's name, and `card` its position there.
Bird = namedtuple("Bird", "deck card name")
# `number` counts from 0 and gives the player's color. `bird` is their picture, or None.
Player = namedtuple("Player", "number name bird")
# `gain` is this round's points so far, or the last round's, or None. `books` has a Bird a book.
Score = namedtuple("Score", "player total gain books")
# `value` stands beside the label, as a setting's does. `picture` is a Bird, a Player or None.
# `key` is the same in every language, for programs that choose.
Option = namedtuple("Option", "label value picture key")
# One detail of the cards judged. `detail` is its name in rules.cards.DETAILS, or "category".
# `values` has a text for each card. `mark` is "same", "different", "broken" or "ignored".
Mark = namedtuple("Mark", "detail label values mark")
# Something to do with the real cards. `text` says it all but for the `birds`, which may be none.
# `do` and `player` say the same to a program: see docs/development.md.
Order = namedtuple("Order", "do text player birds")
# The shrubbery. `cards` is by cell of rules.layout, and `faces` a player's number by card.
# It is shown turned by `quarters`. The `new` cells are a play's, lettered from A in this order.
# The `framed` cards are those that turn. `focus` is a cell that must be in view.
Map = namedtuple("Map", "cards faces quarters new framed focus")

# The pages. `note` is a line about the chosen option.
Choice = namedtuple("Choice", "title options chosen note")
# `mood` is "", "good" or "bad". `text` may be long, and has "\n" between paragraphs.
Note = namedtuple("Note", "title text mood")
Orders = namedtuple("Orders", "title orders")
# Game of Birds gives `number` and `category`. Shrubbery gives None, "" and `details`, which are
# Marks of this one card with no mark. `note` is a short line such as "Card 3 of 72".
Card = namedtuple("Card", "bird number category details fact note")
# `good` is True, False, or None while there are too few cards to say.
Verdict = namedtuple("Verdict", "title good birds marks summary")
# `birds` have been tapped so far. `orders` are left from the turn before. `note` has the counts.
Turn = namedtuple("Turn", "player birds orders note")
# `birds` go on the map's new cells. `gain` is None where the map is only looked at.
Place = namedtuple("Place", "map player birds gain caption")
# Cards being counted. A None among `birds` is face down. `figure` is the sum so far, as text.
Tally = namedtuple("Tally", "title player birds figure orders")
Book = namedtuple("Book", "title number birds player")
# A race to `target`, or with None each player's shelf of books. `chosen` is a score or None.
Standings = namedtuple("Standings", "title scores target chosen orders")
Winner = namedtuple("Winner", "title winners scores note")
# One large figure, as text. `picture` is as an Option's.
Number = namedtuple("Number", "title figure picture note")
# `keys` are letters, or words such as "Done". `name` is what has been spelled.
Name = namedtuple("Name", "title name keys chosen")
# The players so far, in seat order.
Seats = namedtuple("Seats", "title players note")
# A children's game. A None among `birds` is the card to find. `text` may be a whole fact.
# `marks` are the details of the birds that are shown, where the answer depends on them.
Riddle = namedtuple("Riddle", "birds text streak marks")
# Bars of red, green, blue and white with these `labels`, for the self-test.
Colors = namedtuple("Colors", "title labels")

# What a tap is for. `source` says where the card lies: see docs/development.md.
# `cards` are the very ones wanted, if the device knows them. `taken` have been tapped already.
Tap = namedtuple("Tap", "source deck player cards taken")
# `say` is the next step in a few words. Then each button's label, "" if it does nothing now.
# `tap` is a Tap or None. `usual` is the button that carries on, or "" if a tap does.
Actions = namedtuple("Actions", "say left right ok undo tap usual")

# All that a renderer is given. `scores` are those of the game in play, if there is one.
# A page that is too long for the screen is cut into parts, and `part` counts from 0.
View = namedtuple("View", "page actions scores unsaved part")
