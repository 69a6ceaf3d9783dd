"""Building blocks for any page: styled text, boxes and a line editor."""
