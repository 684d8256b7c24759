"""M3PL's own captions, maths and charts."""
