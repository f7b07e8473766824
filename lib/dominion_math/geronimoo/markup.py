"""A DominionSim file as a tree of elements, with nothing in it passed over in silence."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from dominion_math.support.checks import decoded, fold

MOST_BYTES = 20_000_000

_CHILDREN = {
    "playerCollection": ["player"],
    "player": ["type", "board", "start_state", "buy"],
    "start_state": ["hand", "discard", "drawdeck"],
    "buy": ["condition"],
    "condition": ["left", "operator", "right", "extra_operation"],
}
_SINGLE = ["start_state", *_CHILDREN["start_state"], *_CHILDREN["condition"]]
_ATTRIBUTES = {
    "player": ["name", "author", "description"],
    "type": ["name"],
    "board": ["contents", "bane", "Shelters", "Mountain_Pass_Bid", "Obelisk_Choice", "Riverboat_Choice"],
    "buy": ["name", "strategy", "bane"],
    **{zone: ["contents", "shuffle"] for zone in _CHILDREN["start_state"]},
    **{part: ["type", "attribute"] for part in _CHILDREN["condition"]},
}
_CURLY = re.compile(r"=\s*[“”„‘’]|[“”]\s*/?>")


def players(path: object) -> list[Element]:
    """The <player> elements in a file or a text, and any other element that stands where one should."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise ValueError(f"give the path of a DominionSim XML file, not {path!r}")
    xml, source = str(path).lstrip("\ufeff"), "the text"
    if not xml.lstrip().startswith("<"):
        source = repr(os.fspath(path))
        try:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise ValueError(f"cannot read {source}: {error.strerror}") from None
        _check_size(data, source)
        xml = decoded(data)
    _check_size(xml, source)
    root = _parsed(xml, source)
    if root.tag not in ("player", "playerCollection"):
        raise ValueError(f"{source} starts with <{root.tag}>, not <playerCollection> or <player>")
    parts = (
        [root] if root.tag == "player" else [part for part in root if _has_data(part) or part.tag == "player"]
    )
    return [one for part in parts for one in list(part.iter("player")) or [part]]


def _check_size(xml: str | bytes, source: str) -> None:
    if len(xml) > MOST_BYTES:
        raise ValueError(f"{source} is larger than {MOST_BYTES // 10**6} MB")


def _parsed(xml: str, source: str) -> Element:
    """The tree, with its elements and attributes spelt as DominionSim spells them."""
    text = xml.lstrip()  # a declaration must come first
    try:
        root: Element = fromstring(text)
    except ParseError as error:
        line = error.position[0] + xml[: len(xml) - len(text)].count("\n")
        cause = "curly quotes must be straight ones" if _CURLY.search(text) else str(error).rpartition(":")[0]
        raise ValueError(f"{source} is not well-formed XML: {cause}, at line {line}") from None
    except DefusedXmlException:
        raise ValueError(f"{source} declares XML entities, which a bot file may not") from None
    tags = _spellings([*_CHILDREN, *_ATTRIBUTES])
    attributes = _spellings(name for names in _ATTRIBUTES.values() for name in names)
    for element in root.iter():
        element.tag = tags.get(fold(element.tag), element.tag)
        for name in list(element.attrib):
            if (proper := attributes.get(fold(name), name)) not in element.attrib:
                element.attrib[proper] = element.attrib.pop(name)
    return root


def _spellings(names: Iterable[str]) -> dict[str, str]:
    return {fold(name): name for name in names}


def _has_data(element: Element) -> bool:
    """DominionSim keeps all its data in attributes, so an element with only text is a remark."""
    return bool(element.attrib or len(element))


def unread(element: Element) -> Iterator[str]:
    """The remarks and attributes that mean nothing to DominionSim. What could be a lost rule is an error."""
    allowed = _CHILDREN.get(element.tag, [])
    for name in element.attrib:
        if name not in _ATTRIBUTES.get(element.tag, []):
            yield f"the attribute {name} of <{element.tag}>"
    if text := "".join([element.text or "", *(child.tail or "" for child in element)]).strip():
        yield f"the text {text[:40]!r} in <{element.tag}>"
    for tag in _SINGLE:
        if len(element.findall(tag)) > 1:
            raise ValueError(f"a <{element.tag}> has more than one <{tag}>")
    for child in element:
        if child.tag in allowed:
            yield from unread(child)
        elif _has_data(child):
            expected = ", ".join(f"<{tag}>" for tag in allowed) or "no elements"
            raise ValueError(f"a <{element.tag}> holds {expected}, not <{child.tag}>")
        else:
            yield f"the element <{child.tag}>"
