"""A pack by its installed name or by its source, to read and not to install."""

from typing import NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.errors import CauterError
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.graph import origins_of
from cauterule_packs.packs.installed import Installed
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.requested import located
from cauterule_packs.packs.sources import Release
from cauterule_packs.packs.versions import ANY
from cauterule_packs.rules.rule import Rule


class FoundPack(NamedTuple):
    name: str
    release: Release
    pack: Pack
    is_installed: bool
    signer: str = ""  # as the pin has it

    def rules(self) -> list[Rule]:
        rules, problems = self.pack.rules(self.name)
        if problems:
            raise InvalidDocumentError(problems)
        return [self.pack.tested(rule) for rule in rules]


def look_up(text: str, packs: dict[str, Installed], catalog: Catalog) -> FoundPack:
    own = packs.get(text)
    if own and own.pin and own.pin.release:
        try:  # as published, with its tests
            pack = own.pack if own.is_folder or own.may_hold_edits else catalog.pack(own.pin.release, own.name)
        except CauterError:
            if not own.files:
                raise
            pack = own.pack
        return FoundPack(own.name, own.pin.release, pack, True, own.pin.signer)
    origin, spec = located(text, catalog.root, origins_of(packs))
    release = catalog.best(origin, spec or ANY)
    pack = catalog.pack(release)
    return FoundPack(pack.manifest().name, release, pack, False)
