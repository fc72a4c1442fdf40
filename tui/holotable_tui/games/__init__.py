"""How each game is drawn and described. `registry` lists them."""
