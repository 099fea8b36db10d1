import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazega.errors import InputError
from mazega.maze.formats import read_maze, write_maze
from mazega.maze.generators import generate
from mazega.maze.grid import Maze
from mazega.maze.route import shortest_route

MAZE = generate("perfect", 21, 31, 1)


def blocks(wall=1, corridor=1, maze=MAZE, marked=False):
    pixels = np.where(maze.walls[..., None], 0, [255, 255, 255]).astype(np.uint8)
    if marked:
        pixels[maze.start], pixels[maze.exits[0]] = (0, 128, 0), (255, 0, 0)
    for axis in (0, 1):
        pixels = pixels.repeat(np.resize([wall, corridor], pixels.shape[axis]), axis)
    return Image.fromarray(pixels)


def lines(pitch, width):
    """Walls drawn a segment at a time, without caps, as a drawing library would."""
    image = Image.new("RGB", (15 * pitch + 40, 10 * pitch + 40), "white")
    for row, col in np.argwhere(MAZE.walls).tolist():
        if (row + col) % 2:
            ends = [(col // 2, row // 2), ((col + 1) // 2, (row + 1) // 2)]
            points = [(20 + x * pitch, 20 + y * pitch) for x, y in ends]
            ImageDraw.Draw(image).line(points, "black", width)
    return image


def ruled(colour):
    pixels = np.array(blocks(12, 12, marked=True))
    pixels[::12] = pixels[:, ::12] = colour
    return Image.fromarray(pixels)


def arrows():
    image = ImageOps.expand(blocks(2, 14), 30, "white")
    ImageDraw.Draw(image).polygon([(5, 32), (5, 46), (25, 39)], "green")
    ImageDraw.Draw(image).polygon([(277, 176), (277, 190), (297, 183)], "red")
    return image


def margin(image):
    return ImageOps.expand(image, (7, 13, 22, 5), "white")


def transparent(image):
    clear = Image.new("RGBA", image.size, 0)
    clear.putalpha(ImageOps.invert(image.convert("L")))
    return clear


def captioned(image):
    image = ImageOps.expand(image, 41, "white")
    ImageDraw.Draw(image).text((45, 5), "Maze number 3", "black", font_size=16)
    ImageDraw.Draw(image).text((45, image.height - 25), "Class 7b", "red", font_size=16)
    return image


def solved(colour, dots=False):
    image = blocks(2, 18)
    steps = np.array([(-1, 0), (1, 0), (0, 1), (0, -1)])[shortest_route(MAZE)]
    cells = np.vstack([MAZE.start, MAZE.start + steps.cumsum(axis=0)])
    points = [(10 * col, 10 * row) for row, col in cells.tolist()]
    ImageDraw.Draw(image).line(points, colour, 2)
    for point, fill in zip((points[0], points[-1]), ("green", "red") * dots, strict=False):
        ImageDraw.Draw(image).circle(point, 7, fill)
    return image


PICTURES = {
    "captioned.png": lambda: captioned(blocks(2, 14)),
    "captioned.jpg": lambda: captioned(blocks(9, 9, marked=True)),
    "framed.png": lambda: ImageOps.expand(margin(blocks(7, 7)), 3, "black"),
    "on a grey desktop.png": lambda: ImageOps.expand(margin(blocks(2, 14)), 60, "grey"),
    "red walls.png": lambda: ImageOps.colorize(blocks(2, 14).convert("L"), "firebrick", "white"),
    "faint hairlines.png": lambda: margin(blocks(1, 19)).resize((297, 197), Image.BILINEAR),
    "solved in blue.png": lambda: solved("blue"),
    "solved in green.png": lambda: solved("green"),
    "solved in red between dots.png": lambda: solved("red", dots=True),
    "pixels.bmp": lambda: blocks().convert("1"),
    "pixels in a margin.png": lambda: margin(blocks()),
    "marked.gif": lambda: blocks(marked=True),
    "blocks.png": lambda: margin(blocks(7, 7, marked=True)),
    "blocks.jpg": lambda: blocks(10, 10, marked=True),
    "blocks.pgm": lambda: blocks(3, 3).convert("L"),
    "sixteen bits.png": lambda: Image.fromarray(np.where(MAZE.walls, 900, 60000).astype(np.uint16)),
    "stretched.png": lambda: blocks(marked=True).resize((500, 400), Image.NEAREST),
    "smoothed.png": lambda: blocks(8, 8).resize((333, 226), Image.LANCZOS),
    "ruled in grey.png": lambda: ruled(200),
    "ruled in black.png": lambda: ruled(0),
    "coloured.png": lambda: ImageOps.colorize(blocks(4, 4).convert("L"), "darkgreen", "beige"),
    "thin.png": lambda: margin(blocks(2, 14)),
    "thin and marked.png": lambda: blocks(1, 9, marked=True),
    "thin and clear.png": lambda: transparent(margin(blocks(1, 5))),
    "thin.jpg": lambda: margin(blocks(3, 17)),
    "thin and smoothed.png": lambda: margin(blocks(4, 28)).resize((377, 252), Image.LANCZOS),
    "narrow.png": lambda: blocks(1, 2),
    "nearly even.png": lambda: blocks(4, 6),
    "thick.png": lambda: blocks(9, 3),
    "arrows.png": arrows,
    "hairlines.png": lambda: lines(20, 1),
    "lines.png": lambda: lines(25, 2),
    "bold lines.png": lambda: lines(30, 5),
}


@pytest.mark.parametrize("name", PICTURES)
def test_reads_the_maze_that_was_drawn(name, tmp_path):
    PICTURES[name]().save(tmp_path / name)
    maze = read_maze((tmp_path / name).rename(tmp_path / "misnamed.txt")).maze
    assert np.array_equal(maze.walls, MAZE.walls)
    assert (maze.start, maze.exits) == (MAZE.start, MAZE.exits)


def spoiled(seed):
    """Return a maze, and a picture of it in other colours, rescaled and compressed."""
    random = np.random.default_rng(seed)
    kind, wall, corridor = (("rooms", 5, 5), ("braided", 2, 14), ("perfect", 2, 7))[seed % 3]
    walls = generate(kind, *(2 * random.integers(4, 9, 2) + 1).tolist(), seed).walls
    start, end = random.permutation(2 * np.argwhere(~walls[1::2, 1::2]) + 1)[:2].tolist()
    maze = Maze(walls, tuple(start), (tuple(end),))
    pixels = np.array(margin(blocks(wall, corridor, maze, marked=True)))
    pixels[~pixels.any(axis=2)] = (20, 30, 70) if seed % 2 else 0
    size = np.rint(np.array(pixels.shape[1::-1]) * random.uniform(0.7, 1.6)).astype(int).tolist()
    return maze, Image.fromarray(pixels).resize(size, Image.BICUBIC), int(random.integers(50, 95))


def test_a_blurred_picture_is_read_right_or_refused(tmp_path):
    refusals = []
    for seed in range(45):
        drawn, image, quality = spoiled(seed)
        image.save(tmp_path / "a.jpg", quality=quality)
        try:
            maze = read_maze(tmp_path / "a.jpg").maze
        except InputError as error:
            refusals.append(str(error))
            continue
        assert np.array_equal(maze.walls, drawn.walls), seed
        assert (maze.start, maze.exits) == (drawn.start, drawn.exits), seed
    assert len(refusals) <= 4
    assert all("blurred" in message for message in refusals)


def test_a_wall_of_half_strength_is_named_and_a_tiny_picture_refused(tmp_path):
    pixels = np.array(blocks(7, 7))
    pixels[7:14, 7:14] = 120
    Image.fromarray(pixels).save(tmp_path / "a.jpg")
    with pytest.raises(InputError, match="whether the cell 1,1"):
        read_maze(tmp_path / "a.jpg")
    blocks(8, 8).resize((40, 27), Image.BILINEAR).save(tmp_path / "a.png")
    with pytest.raises(InputError, match="too small or blurred"):
        read_maze(tmp_path / "a.png")


def test_a_line_with_no_wall_on_it_still_counts(tmp_path):
    rows = [
        "#.#######",
        "#.......#",
        "#######.#",
        "#.......#",
        "#.#######",
        "#.......#",
        "#######.#",
    ]
    walls = np.array([list(row) for row in rows]) == "#"
    blocks(2, 12, Maze(walls)).save(tmp_path / "a.png")
    assert np.array_equal(read_maze(tmp_path / "a.png").maze.walls, walls)


def test_a_freehand_drawing_keeps_its_passages_in_far_fewer_cells(tmp_path):
    posts = np.indices((11, 16)).T[..., ::-1] * 40 + 30
    posts = posts + np.random.default_rng(1).integers(-5, 6, posts.shape)
    image = Image.new("RGB", (660, 460), "white")
    pen = ImageDraw.Draw(image)
    for row, col in np.argwhere(MAZE.walls).tolist():
        ends = [tuple(posts[(col + step) // 2, (row + step) // 2].tolist()) for step in (0, 1)]
        pen.line(ends, "black", 7)
        pen.circle(ends[0], 3, "black")
    pen.circle((50, 50), 8, "green")
    pen.circle((610, 410), 8, "red")
    image.save(tmp_path / "a.png")
    maze = read_maze(tmp_path / "a.png").maze
    assert maze.cols < 4 * MAZE.cols
    scaled = len(shortest_route(maze)) * MAZE.cols / maze.cols
    assert 0.6 < scaled / len(shortest_route(MAZE)) < 1.2


def test_light_walls_are_asked_about(tmp_path):
    ImageOps.invert(margin(blocks(2, 9))).save(tmp_path / "a.png")
    with pytest.raises(InputError, match="--wall light"):
        read_maze(tmp_path / "a.png")
    assert np.array_equal(read_maze(tmp_path / "a.png", wall="light").maze.walls, MAZE.walls)


def test_rooms_with_narrow_doors_are_not_taken_for_thin_walls(tmp_path):
    walls = np.zeros((97, 97), bool)
    walls[::32] = walls[:, ::32] = True
    walls[32, 33] = walls[50, 32] = walls[64, 63] = False
    Image.fromarray(~walls).save(tmp_path / "a.png")
    assert np.array_equal(read_maze(tmp_path / "a.png").maze.walls, walls)


def test_an_open_field_keeps_its_light_border(tmp_path):
    walls = np.pad(generate("scattered", 20, 30, 1).walls[1:-1, 1:-1], 2)
    Image.fromarray(~walls).save(tmp_path / "a.png")
    assert np.array_equal(read_maze(tmp_path / "a.png").maze.walls, walls)


@pytest.mark.parametrize("last_colour", [(255, 0, 0), (0, 0, 255)])
def test_a_solution_in_red_or_a_gradient_is_neither_exits_nor_wall(tmp_path, last_colour):
    steps = np.array([(-1, 0), (1, 0), (0, 1), (0, -1)])[shortest_route(MAZE)]
    pixels = np.array(blocks())
    colours = np.linspace((255, 0, 0), last_colour, len(steps))
    pixels[*(MAZE.start + steps.cumsum(axis=0)).T] = colours
    Image.fromarray(pixels).save(tmp_path / "a.png")
    maze = read_maze(tmp_path / "a.png").maze
    assert (maze.start, maze.exits) == (MAZE.start, MAZE.exits)


def test_the_green_end_is_the_start_and_two_are_refused(tmp_path):
    turned = blocks(marked=True).rotate(180)
    turned.save(tmp_path / "a.png")
    assert read_maze(tmp_path / "a.png").maze.start == MAZE.exits[0]
    turned.putpixel((1, 1), (0, 255, 0))
    turned.save(tmp_path / "a.png")
    with pytest.raises(InputError, match="more than one start"):
        read_maze(tmp_path / "a.png")


def test_our_picture_reads_the_same_once_another_program_has_saved_it(tmp_path):
    rooms = generate("rooms", 19, 31, 2)
    write_maze(rooms, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        image.convert("RGB").save(tmp_path / "a.bmp")
    maze = read_maze(tmp_path / "a.bmp").maze
    assert np.array_equal(maze.walls, rooms.walls)
    assert (maze.start, maze.exits) == (rooms.start, rooms.exits)


@pytest.mark.parametrize("side", [5001, 12_000, 200_000])
def test_a_huge_size_is_refused_from_the_header_alone(side, tmp_path):
    blocks().save(tmp_path / "a.png")
    data = (tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    (tmp_path / "a.png").write_bytes(
        data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    )
    with pytest.raises(InputError, match="limit"):
        read_maze(tmp_path / "a.png")


def test_a_framed_strip_is_read(tmp_path):
    ImageOps.expand(Image.new("L", (36, 2), 255), 4).save(tmp_path / "a.png")
    Image.fromarray(np.array([[0, 255, 0]], np.uint8)).resize((12, 4), 0).save(tmp_path / "b.png")
    assert read_maze(tmp_path / "a.png").maze.walls[0].all()
    assert read_maze(tmp_path / "b.png").maze.walls.tolist() == [[True, False, True]]


def test_a_cut_picture_and_a_photograph_are_refused(tmp_path):
    Image.linear_gradient("L").save(tmp_path / "a.png")
    with pytest.raises(InputError, match="shades"):
        read_maze(tmp_path / "a.png")
    (tmp_path / "a.png").write_bytes((tmp_path / "a.png").read_bytes()[:150])
    with pytest.raises(InputError, match="cut short"):
        read_maze(tmp_path / "a.png")
