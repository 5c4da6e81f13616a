"""The parts that screens are built from: layout, shared wording, and the `Screen` type itself."""
