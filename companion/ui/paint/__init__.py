"""The theme, and drawing with it. Only this and `app` touch Kivy's graphics."""
