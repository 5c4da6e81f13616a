"""Black Hollow and the Astrolabe."""
