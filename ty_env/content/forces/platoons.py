"""Dividing a listed force into platoons, by its formations and IDs or as the scenario says."""

import re
from collections import Counter as Tally
from typing import NamedTuple

from ty_env.content.field_types import SIDES, bare
from ty_env.content.forces.counters import Member, OrderOfBattle
from ty_env.content.forces.formations import labels
from ty_env.content.units.unit_table import DUMMY
from ty_env.files import suggestion

SIZES = (4, 3)
"""By side: the counters in a platoon of those that are listed by count."""
HEADQUARTERS = "HQ"
BATTALION = "0"
"""What a Soviet battalion's own vehicles have in place of a company's number."""

_ID = re.compile("([A-Z]+|[0-9])([0-9])[0-9]")
"""A company, a platoon and a number, as in Y21 or 113."""


class Organisation(NamedTuple):
    names: tuple[str, ...]
    numbers: tuple[int, ...]
    """For each counter, the place of its platoon in `names`, from 1."""


class _Post(NamedTuple):
    """Where a counter belongs. The parent is a formation or a force, and `where` tells like ones apart."""

    parent: str
    where: tuple[str | int, ...] = ()
    company: str = ""
    platoon: str = ""


def _usual_post(oob: OrderOfBattle, member: Member, counted: Tally[tuple[str, int, str]]) -> _Post:
    if member.category == DUMMY:
        return _Post("dummies")
    listing = member.listing
    parent, place = listing.formation or (member.force, -1)
    post = _Post(parent, (member.force, place))
    if member.flies:
        return post._replace(platoon=listing.type)
    if parts := _ID.fullmatch(listing.label):
        commands = parts[2] == "0" if parts[1].isdigit() else listing.label[-2:] in ("55", "66")
        leads = any(other.points for other in oob.members if other.listing.label == listing.label)
        return post._replace(company=parts[1], platoon=HEADQUARTERS if commands and leads else parts[2])
    if listing.formation and not listing.label:
        return post
    if listing.label:
        return post._replace(platoon=listing.type)
    counted[member.force, member.lot, listing.type] += 1
    batch = (counted[member.force, member.lot, listing.type] - 1) // SIZES[oob.side]
    return _Post(parent, post.where, platoon=listing.type + f" {batch + 1}" * bool(batch))


def _named_posts(oob: OrderOfBattle) -> dict[str, _Post]:
    """By ID, from the side's `platoons`."""
    posts: dict[str, _Post] = {}
    known = [member.label for member in oob.members if member.listing.label or member.category == DUMMY]
    for place, (name, ids) in enumerate(oob.spec.platoons.items()):
        if not bare(name) or bare(name) in map(bare, list(oob.spec.platoons)[:place]):
            raise oob.fault("needs a name of its own, with a letter or digit in it", "platoons", name)
        for label in labels(ids, oob.rosters.origin, (SIDES[oob.side], "platoons", name)) or [""]:
            if not oob.find(label):
                raise oob.fault(
                    f"no unit has the ID {label or ids}; {suggestion(label, known)}", "platoons", name
                )
            if label in posts:
                raise oob.fault(f"{label} is already in {posts[label].parent}; keep one", "platoons", name)
            posts[label] = _Post(name, (place,))
    return posts


def _name(post: _Post, posts: list[_Post], unit_type: str) -> str:
    """No more of the company and platoon than tells it from the others of its formation or force.

    Where the digits of its IDs number no platoon of a company, the type of its first unit stands for them.
    """
    siblings = [other for other in posts if other[:2] == post[:2]]
    if len(siblings) == 1:
        return post.parent
    if not post.company:
        return "/".join(filter(None, (post.parent, post.platoon)))
    companies = Tally(other.company for other in siblings if other.company)
    if post.platoon != HEADQUARTERS and (post.platoon == "0" or companies[post.company] == 1):
        return f"{post.parent}/{unit_type}"
    if len(companies) == 1 or post.company == BATTALION:
        return f"{post.parent}/{post.platoon}"
    return f"{post.parent}/{post.company}/{post.platoon}"


def organise(oob: OrderOfBattle) -> Organisation:
    """A troop goes with its carrier and a team with its squad, unless the scenario names it elsewhere."""
    named, counted = _named_posts(oob), Tally[tuple[str, int, str]]()
    by_listing: dict[int, _Post] = {}
    for member in sorted(oob.members, key=lambda member: member.home is not None):
        if id(member.listing) not in by_listing:
            carriers = by_listing.get(id(member.home.listing)) if member.home else None
            usual = carriers or _usual_post(oob, member, counted)
            by_listing[id(member.listing)] = named.get(member.listing.label or member.label, usual)
    of_member = [named.get(member.label, by_listing[id(member.listing)]) for member in oob.members]
    posts = list(dict.fromkeys(of_member))
    names: dict[_Post, str] = {}
    for post in sorted(posts, key=lambda post: post not in named.values()):
        name = first = _name(post, posts, oob.members[of_member.index(post)].listing.type)
        for again in range(2, len(posts) + 1):
            if bare(name) not in map(bare, names.values()):
                break
            name = f"{first} ({again})"
        names[post] = name
    return Organisation(tuple(names[post] for post in posts), tuple(posts.index(it) + 1 for it in of_member))
