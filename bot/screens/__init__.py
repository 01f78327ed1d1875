"""What a player sees. Pure: a view goes in, and text, buttons and a picture come out."""
