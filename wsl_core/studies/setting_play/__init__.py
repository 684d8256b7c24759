"""Plays a setting: the player's timeline runs through its values, with one finished run at each."""
