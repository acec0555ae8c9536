"""How rows of counts group into speakers, sides, contrasts and episodes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voxparity.stats.arrays import Array, Groups, group_by

A, B = 0, 1


@dataclass(frozen=True)
class Company:
    """Who shares an episode with whom. Each grouping gathers the groups of the one before."""

    visits: Groups  # One member in one episode.
    parties: Groups  # One side in one episode.
    party_signs: Array
    episodes: Groups
    contrasts: Groups


@dataclass(frozen=True)
class Design:
    """Who is set against whom. Each array has one entry per row of counts.

    A member is one speaker on one side of one contrast.
    """

    contrasts: Groups
    side: Array  # A or B.
    person: Array
    is_named: Array  # The rows of a side that lack a speaker id count as a single member.
    stratum: Array
    episode: Array  # 0 when unknown.
    side_count: int = 2

    @cached_property
    def sides(self) -> Groups:
        return Groups(2 * self.contrasts.index + self.side, 2 * self.contrasts.size)

    @cached_property
    def members(self) -> Groups:
        return group_by(self.sides.index, self.person)

    @cached_property
    def member_sides(self) -> Groups:
        return Groups(self.members.pick(self.sides.index), self.sides.size)

    @cached_property
    def member_contrasts(self) -> Groups:
        return Groups(self.member_sides.index // 2, self.contrasts.size)

    @cached_property
    def twins(self) -> tuple[Array, Array]:
        """The two members of each speaker who is on both sides of a contrast."""
        people = group_by(self.member_contrasts.index, self.members.pick(self.person))
        member = np.full((people.size, 2), -1)
        member[people.index, self.member_sides.index % 2] = np.arange(self.members.size)
        both = member[(member[:, A] >= 0) & (member[:, B] >= 0)]
        return both[:, A], both[:, B]

    def per_side(self, member_values: Array) -> Array:
        """Totals, with a row for each contrast and a column for each side."""
        return self.member_sides.sum(member_values).reshape(-1, 2)

    @cached_property
    def company(self) -> Company:
        visits = group_by(self.members.index, self.episode)
        member, episode = visits.pick(self.members.index), visits.pick(self.episode)
        side = self.member_sides.index[member]
        # Speech without an episode shares it with nobody.
        episode = np.where(episode > 0, episode + self.members.size, member)
        parties = group_by(side, episode)
        sides = Groups(parties.pick(side), self.sides.size)
        episodes = group_by(sides.index // 2, parties.pick(episode))
        contrasts = Groups(episodes.pick(sides.index // 2), self.contrasts.size)
        return Company(visits, parties, 1 - 2 * (sides.index % 2), episodes, contrasts)
