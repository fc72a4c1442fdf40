"""A game in lines of text, for screen readers, very small terminals and scripts. It needs no Textual."""
