from itertools import combinations

import numpy as np
import pytest

from wsl_core.scenes.charts.palette import CLASS_COLOURS, class_styles

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(colour, vision):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(VISION[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_24_colours_stay_apart(vision):
    colours = [lab(colour, vision) for colour in CLASS_COLOURS]
    assert len(colours) == 24
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > 10


def test_every_colour_shows_on_white_and_on_near_black():
    assert all(35 < lab(colour, "normal")[0] < 82 for colour in CLASS_COLOURS)


def test_a_class_keeps_its_look_however_many_follow():
    names = tuple(map(str, range(100)))
    styles = class_styles(names)
    assert styles[:3] == class_styles(names[:3])
    assert len({(style.colour, style.shape) for style in styles}) == 100


@pytest.mark.parametrize("ground", ["#0E1117", "#1A1A1A"])
def test_every_colour_is_clear_in_dark_mode(ground):
    def luminance(colour):
        return ((lab(colour, "normal")[0] + 16) / 116) ** 3

    # WCAG asks 3 of graphics.
    assert min(luminance(each) + 0.05 for each in CLASS_COLOURS) / (luminance(ground) + 0.05) > 3.3
