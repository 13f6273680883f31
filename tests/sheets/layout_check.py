"""What must hold of every page: checked on the laid-out marks, and again on the PDF that they become."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from mechforge.sheets.page import Box
from mechforge.sheets.text_metrics import width_of

POINTS_PER_MM = 72 / 25.4
SLACK = 0.03
_STROKED = {"joint", "shaded", "plate", "field", "hairline", "fold", "cut", "frame", "rule", "heavy"}


def ink(text):
    """The box that a line's letters cover."""
    width, em = width_of(text.text, text.style), text.style.em
    left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    rise = 0.66 if re.fullmatch(r"[A-Z0-9 +.]*", text.text) else 0.72
    drop = 0.21 if re.search(r"[gjpqyQ,;()/\[\]@_]", text.text) else 0
    return Box(left, text.baseline - rise * em, width, (rise + drop) * em)


def _square(pip):
    return Box(pip.x, pip.y, 0, 0).inset(-pip.size / 2, -pip.size / 2)


def _within(inner, outer, slack=SLACK):
    grown = outer.inset(-slack, -slack)
    return (
        grown.x <= inner.x
        and inner.right <= grown.right
        and grown.y <= inner.y
        and inner.bottom <= grown.bottom
    )


def _meet(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > SLACK and min(a.bottom, b.bottom) - max(a.y, b.y) > SLACK


def _cells(box):
    for x in range(int(box.x // 8), int(box.right // 8) + 1):
        for y in range(int(box.y // 8), int(box.bottom // 8) + 1):
            yield x, y


def _edges(shape):
    return pairwise([*shape.points, shape.points[0]] if shape.closed else shape.points)


def _crosses(start, end, box):
    enters, leaves = 0, 1
    for a, b, low, high in ((start[0], end[0], box.x, box.right), (start[1], end[1], box.y, box.bottom)):
        if a == b:
            if not low < a < high:
                return False
        else:
            first, last = sorted(((low - a) / (b - a), (high - a) / (b - a)))
            enters, leaves = max(enters, first), min(leaves, last)
    return enters < leaves


def _on_plate(pip, plate):
    inside = False
    for (ax, ay), (bx, by) in _edges(plate):
        if (ay > pip.y) != (by > pip.y) and pip.x < ax + (pip.y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        along = ((pip.x - ax) * (bx - ax) + (pip.y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 or 1)
        along = min(1, max(0, along))
        if math.dist((pip.x, pip.y), (ax + along * (bx - ax), ay + along * (by - ay))) < pip.size / 2 - SLACK:
            return False
    return inside


def page_faults(page, margin=6.35, struck=False):
    """Text under 6 pt or out of its box, marks that meet, and marks in the margin.

    `struck` allows lines through text, as saved damage draws them.
    """
    faults = []
    printable = Box(0, 0, page.width, page.height).inset(margin, margin)
    marks = [(ink(text), f"`{text.text}`") for text in page.texts]
    for text, (box, name) in zip(page.texts, marks, strict=True):
        if text.style.size < 6:
            faults.append(f"{name} is {text.style.size} pt")
        if not _within(box, text.box, 0.12):
            faults.append(f"{name} leaves its box")
    lettered = len(marks)
    marks += [(_square(pip), f"a pip of {pip.tag}") for pip in page.pips]
    marks += [(picture.box, "a picture") for picture in page.pictures]
    near = defaultdict(list)
    for number, (box, name) in enumerate(marks):
        if not _within(box, printable):
            faults.append(f"{name} is in the margin")
        for cell in _cells(box):
            near[cell].append(number)
    for a, b in {pair for numbers in near.values() for pair in combinations(numbers, 2)}:
        if _meet(marks[a][0], marks[b][0]):
            faults.append(f"{marks[a][1]} meets {marks[b][1]}")

    plates = defaultdict(list)
    for shape in page.shapes:
        plates[shape.tag].append(shape)
        if shape.ink != "cut" and not all(_within(Box(x, y, 0, 0), printable, 0.4) for x, y in shape.points):
            faults.append(f"a {shape.ink} shape is in the margin")
        if shape.ink in _STROKED and (shape.closed or not struck):
            for start, end in _edges(shape):
                left, top = min(start[0], end[0]), min(start[1], end[1])
                span = Box(left, top, abs(start[0] - end[0]), abs(start[1] - end[1]))
                for number in {n for cell in _cells(span) for n in near.get(cell, ()) if n < lettered}:
                    if _crosses(start, end, marks[number][0].inset(SLACK, SLACK)):
                        faults.append(f"a {shape.ink} line crosses {marks[number][1]}")
    for tag in plates.keys() & {pip.tag for pip in page.pips}:
        on = [any(_on_plate(pip, plate) for plate in plates[tag]) for pip in page.pips if pip.tag == tag]
        # Pips too many for their plate are all listed under a starred heading instead.
        listed = not any(on) and any(
            text.text.startswith("* ") and text.text.isupper() for text in page.texts
        )
        if not all(on) and not listed:
            faults.append(f"a pip of {tag} is off its plate")
    return sorted(set(faults))


def words(pages):
    return " ".join(text.text for page in pages for text in page.texts)


def pips(pages, *, spent=False):
    """By tag, how many there are, or how many are crossed off."""
    return Counter(pip.tag for page in pages for pip in page.pips if pip.spent or not spent)


def rows(pages):
    """The texts of each table row from left to right, a wrapped cell as one."""
    cells = defaultdict(lambda: defaultdict(list))
    for number, page in enumerate(pages):
        for text in page.texts:
            cells[number, round(text.box.y, 2), round(text.box.h, 2)][text.box.x].append(text.text)
    return [[" ".join(row[x]) for x in sorted(row)] for row in cells.values()]


def _shortest(text, ruleset):
    for row in ruleset.table("abbreviations"):
        text = text.replace(row.key, row["short"])
    return text.replace("Ammo", "").replace(" ", "")


def record_faults(mech, pages, ruleset):
    """Pips that are not the points, and items that are not there."""
    faults, drawn = [], pips(pages)
    wanted = {"heat sink": mech.frame.heat_sinks}
    for name, layer in (("armor", mech.armor), ("rear", mech.rear_armor), ("structure", mech.structure)):
        wanted |= {f"{name} {location.code}": points for location, points in layer.items()}
    for number, mount in enumerate(mech.all("ammunition")):
        wanted[f"bin {number}"] = mount.item.shots if mount.item.shots <= 50 else 0
    faults += [f"{tag} has {drawn[tag]} pips for {n} points" for tag, n in wanted.items() if drawn[tag] != n]

    everything = _shortest(words(pages), ruleset)
    slotted = Counter(slot.item for at, slots in mech.slots.items() for slot in slots[: at.capacity] if slot)
    for item in {*slotted, *(mount.item for mount in mech.mounts)}:
        if everything.count(_shortest(item.name, ruleset)) < max(1, slotted[item]):
            faults.append(f"{item.name} is missing")
    listed = [row for row in rows(pages) if len(row) >= 8 and row[0].isdecimal()]
    weapons = Counter(mount.item for mount in mech.weapons if "mg-array" not in mount.item.flags)
    for item, count in weapons.items():
        ranges = [str(hexes or "\N{EN DASH}") for hexes in (item.min_range, *item.ranges)]
        name = _shortest(item.name, ruleset)
        own = [row for row in listed if row[-4:] == ranges and _shortest(row[1], ruleset).startswith(name)]
        if sum(int(row[0]) for row in own) < count:
            faults.append(f"{item.name} is not listed {count} times with its ranges")
    return faults


def card_faults(card, page):
    """Of a page that has this card alone."""
    drawn, text = pips([page]), words([page]).replace(" ", "")
    faults = [
        f"{wanted} is missing"
        for wanted in (card.name, card.move, *card.specials)
        if wanted.replace(" ", "") not in text
    ]
    if not any(row[:3] == [str(damage) for damage in card.damage] for row in rows([page])):
        faults.append("the damage is missing")
    if (drawn["armor"], drawn["structure"]) != (card.armor, card.structure):
        faults.append(f"{drawn['armor']} and {drawn['structure']} pips for {card.armor} and {card.structure}")
    return faults


def pdf_faults(pdf, pages):
    """That each page has its size, each line of text is where it was laid out, and each pip shows."""
    document = pypdfium2.PdfDocument(pdf)
    if len(document) != len(pages):
        return [f"{len(document)} pages for {len(pages)}"]
    faults = []
    for printed, page in zip(document, pages, strict=True):
        width, height = (points / POINTS_PER_MM for points in printed.get_size())
        if abs(width - page.width) > 0.15 or abs(height - page.height) > 0.15:
            faults.append(f"the page is {width:.2f} by {height:.2f} mm")
        faults += _text_faults(printed, page, height)
        image = printed.render(scale=8 / POINTS_PER_MM, grayscale=True).to_pil().convert("L")
        for pip in page.pips:
            x, y, reach = int(pip.x * 8), int(pip.y * 8), round(pip.size * 4)
            rim = min(image.getpixel((x + step, y)) for step in range(reach - 4, reach + 2))
            if rim > 140 or (image.getpixel((x, y)) < 128) != pip.spent:
                faults.append(f"a pip of {pip.tag} does not show as it should")
    return sorted(set(faults))


def _text_faults(printed, page, height):
    textpage, letters = printed.get_textpage(), defaultdict(list)
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
    for index in range(textpage.count_chars()):
        letter = chr(pdfium.FPDFText_GetUnicode(textpage, index)).replace("\x02", "-").replace("\ufffe", "-")
        if not letter.isspace():
            pdfium.FPDFText_GetCharOrigin(textpage, index, x, y)
            pdfium.FPDFText_GetMatrix(textpage, index, matrix)
            if pdfium.FPDFText_GetFontSize(textpage, index) * abs(matrix.d) < 5.99:
                yield f"`{letter}` is under 6 pt"
            left, _, right, _ = (points / POINTS_PER_MM for points in textpage.get_charbox(index))
            baseline = height - y.value / POINTS_PER_MM
            letters[round(baseline)].append((x.value / POINTS_PER_MM, left, right, baseline, letter))
    for text in page.texts:
        room, row = text.box.inset(-0.3), round(text.baseline)
        found = [
            letter
            for _, left, right, baseline, letter in sorted(letters[row - 1] + letters[row] + letters[row + 1])
            if abs(baseline - text.baseline) < 0.15 and room.x <= left and right <= room.right
        ]
        if "".join(text.text.split()) not in "".join(found):
            yield f"`{text.text}` is not in its box in the PDF"


def darkness(pdf):
    """The mean of the first page at 300 dots an inch, from 0 for white to 1 for black."""
    image = pypdfium2.PdfDocument(pdf)[0].render(scale=300 / 72, grayscale=True).to_pil().convert("L")
    return (
        1
        - sum(level * count for level, count in enumerate(image.histogram()))
        / 255
        / image.width
        / image.height
    )
