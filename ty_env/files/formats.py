"""The `format` and `version` heading of stored files, and the one reader that checks it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ty_env.files.errors import Origin, Where, shown
from ty_env.files.numbers import Whole
from ty_env.files.text import keyword
from ty_env.files.validation import Schema, content_error, validated

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Format:
    """A kind of stored file. To raise its version, add a step to `upgrades` and a sample to the tests."""

    name: str
    upgrades: tuple[Upgrade, ...] = ()
    """The first step turns version 1 into version 2, and so on."""

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def heading(self) -> dict[str, Any]:
        """The keys that a file of this format begins with."""
        return {"format": self.name, "version": self.version}

    def read(self, data: Any, origin: Origin, where: Where = (), *, named: bool = False) -> dict[str, Any]:
        """The data in the current version. A file with no version is version 1.

        Args:
            data: What the file holds.
            origin: The file, for error messages.
            where: The place in that file, if the data is only a part of it.
            named: Refuse data that does not state its format.

        Raises:
            ContentError: The data has another format, or a version from a newer release.
        """
        if not isinstance(data, Mapping):
            raise content_error(origin, where, f"expected `key: value` pairs, not {shown(data)}")
        keys = {keyword(key): key for key, value in data.items() if value is not None}
        if named and "format" not in keys:
            raise content_error(origin, (*where, "format"), f"missing; {self.name!r} is needed here")
        if "format" in keys and keyword(stated := data[keys["format"]]) != keyword(self.name):
            raise content_error(
                origin, (*where, "format"), f"is {shown(stated)}, and {self.name!r} is needed here"
            )
        version = data[keys["version"]] if "version" in keys else 1
        known = {str(number): number for number in range(1, self.version + 1)}
        if (number := known.get(str(version).strip().removesuffix(".0"))) is None:
            versions = f"versions 1 to {self.version}" if self.upgrades else "version 1"
            fault = (
                f"this release reads {versions}, not {shown(version)}; upgrade ty-env or correct the number"
            )
            raise content_error(origin, (*where, "version"), fault)
        current = dict(data)
        for upgrade in self.upgrades[number - 1 :]:
            current = upgrade(current)
        return current | {keys[key]: value for key, value in self.heading().items() if key in keys}


class File(Schema):
    """A whole file. Its heading may be left out, and then version 1 is meant."""

    FORMAT: ClassVar[Format]
    format: str = ""
    version: Whole = 1

    @classmethod
    def read(cls, data: Any, origin: Origin, where: Where = ()) -> Self:
        return validated(cls, cls.FORMAT.read(data, origin, where), origin, where)
