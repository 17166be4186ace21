"""Which sites in this world are ours: finding them again, choosing new ones, giving them back."""

from collections.abc import Callable

from golem_mod.classroom.store import Store
from golem_mod.errors import GolemError
from golem_mod.minecraft.link import Link
from golem_mod.minecraft.plot import Plot, settle
from golem_mod.minecraft.site import Site, recognise
from golem_mod.minecraft.survey import find_places

ELSEWHERE = "the world at this address is another one, or its spawn has moved"


class Campus:
    """Without a store the world is Craft Lab's, which ends when we do."""

    def __init__(self, store: Store | None, say: Callable[[str], None], hosted: bool = False):
        self._store, self._say, self._hosted = store, say, hosted
        self._known = list(store.find("site/*", Site).values()) if store else []

    def plot(self, site: Site, link: Link) -> Plot:
        return Plot(site, link.kind, self._save)

    async def claim(self, link: Link, count: int) -> list[Site]:
        """A site for each station, each with its doormat down."""
        found = await recognise(link, self._known)
        rebuilt = [site for site in self._known if site.hosted and self._hosted]
        here = {site.number: site for site in (*rebuilt, *found)}
        missing = [number for number in range(1, count + 1) if number not in here]
        if missing and not here and any(site.built for site in self._known):
            self._say(f"Your golem is not here: {ELSEWHERE}. A new one is built on clear ground.")
        taken = {(site.origin[0], site.origin[2]) for site in here.values()}
        for number, place in zip(
            missing, await find_places(link, len(missing), taken), strict=True
        ):
            here[number] = Site(number, place.origin, place.steps, self._hosted)
            self._known.append(here[number])
        sites = [here[number] for number in range(1, count + 1)]
        await self._keep_only_doormats(link, [site for site in sites if not site.built])
        return sites

    async def restore(self, link: Link) -> tuple[int, int]:
        """Put the ground back. Returns the stations removed, and the blocks that were left."""
        sites = await recognise(link, self._known)
        if not sites and any(site.built for site in self._known):
            raise GolemError(
                f"Nothing was changed, because no golem of ours stands here: {ELSEWHERE}. "
                "Start the world that it was built in, with its old spawn, and try again."
            )
        plots = await self._keep_only_doormats(link, sites)
        if self._store:  # or after a kill, a site with no doormat would still seem to be built
            await self._store.flush()
        for plot in plots:
            plot.show([])
        await settle(link, plots)
        if self._store:
            for site in sites:
                self._store.delete(_key(site))
        return len(sites), sum(len(site.ground) for site in sites)

    async def _keep_only_doormats(self, link: Link, sites: list[Site]) -> list[Plot]:
        plots = [self.plot(site, link) for site in sites]
        for plot in plots:
            plot.show([plot.site.doormat])
        await settle(link, plots)
        return plots

    def _save(self, site: Site, then: Callable[[], None] | None) -> None:
        if self._store:
            self._store.put(_key(site), site, then)
        elif then:
            then()


def _key(site: Site) -> str:
    return f"site/{bytes(site.stamp).hex()}"
