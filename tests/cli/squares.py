"""Effects of plain white squares, whose pictures can be worked out by hand."""
from support import emitter, item


def square(side=10, life=1, behaviours=(), **position):
    """An emitter of one square, which appears in the first step."""
    radius = item("Radius", width=side, height=side)
    return emitter([item("Life", min=life), radius], behaviours, rate={}, totalEmitTimes=1, position=position)


def effect_of(*emitters):
    return {"emitters": list(emitters)}


def lit_box(picture):
    """Left, top, width and height of what is over half as bright as white."""
    lit = [(x, y) for y in range(picture.height) for x in range(picture.width) if min(picture.pixel(x, y)) > 127]
    xs, ys = zip(*lit)
    return min(xs), min(ys), max(xs) + 1 - min(xs), max(ys) + 1 - min(ys)
