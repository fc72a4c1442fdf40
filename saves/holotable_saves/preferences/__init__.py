"""What a person has chosen: the settings, and how their last game was set up."""
