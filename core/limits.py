"""The sizes past which input is refused."""

DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
COPIES = 1_000
THINGS = 20_000
NAME = 200
COMMAND = 4_000
NOTE = 20_000
LIST_ITEMS = 200  # in one list of a stat block, such as its Strikes or its resistances
PREVIEWED_THINGS = 100
NESTING = 20  # of variants, and of encounters
HOUSE_RULES = 500
SHEET_BYTES = 30_000_000  # a spreadsheet, unpacked
SHEET_CELLS = 600_000
PACK_BYTES = 50_000_000
PACK_ENTRIES = 50_000
IMPORT_BYTES = 50_000_000
ARCHIVE_BYTES = 500_000_000
ODDS_STEPS = 400_000
ZIP_BYTES = 150_000_000  # a zip, and each file in it once unpacked
ZIP_UNPACKED_BYTES = 1_000_000_000
ZIP_FILES = 5_000
ZIP_DOCUMENTS = 200_000
DOCUMENT_BYTES = 5_000_000
