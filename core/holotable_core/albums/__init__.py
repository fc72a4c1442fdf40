"""Playing Le défi du Jedi for keeps: albums, rivals, packets and swaps."""
