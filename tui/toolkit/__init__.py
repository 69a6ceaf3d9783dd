"""Building blocks for any page: styled text, boxes, gauges, a list cursor and a line editor."""
