"""A platoon of conventional infantry that has been read. It may be illegal; its check says whether."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

from mechforge.core.rounding import divide_up, nearest
from mechforge.kinds.infantry.parts import FLIGHT, JUMP, Armor, Beast, Motive, TrooperWeapon
from mechforge.units.built import UnitDesign
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import Track, bin_names

TROOPERS = "troopers"
FIELD_GUNS = "field guns"
"""A platoon's two locations, which MegaMek numbers 0 and 1."""

SPECIALIZATIONS = {
    1: "bridge engineers",
    2: "demolition engineers",
    4: "fire engineers",
    8: "mine engineers",
    16: "sensor engineers",
    32: "trench engineers",
    64: "marines",
    128: "mountain troops",
    256: "paramedics",
    512: "paratroops",
    1024: "TAG troops",
    2048: "hostile environment troops",
    4096: "SCUBA troops",
}
"""By the number that each adds to the block `specialization`."""

DERMAL_ARMOR = "dermal_armor"
TSM_IMPLANT = "tsm_implant"
"""The two implants that have rules here."""

UNTRAINED = 8
"""The Anti-'Mech skill of a platoon that has no anti-'Mech gear."""

MOST_PRIMARY_DAMAGE = Decimal("0.6")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Platoon(UnitDesign[Fitting]):
    """One platoon, or a Clan Point.

    Its `mounts` have each of the troopers' weapons and items once, however many carry it, and then every
    field gun and bin.
    """

    kind: ClassVar[str] = "infantry"
    tables: ClassVar[tuple[str, ...]] = ("infantry_weapons", "infantry_gear")

    squad_size: int
    squads: int
    motive: Motive
    beast: Beast | None
    primary: TrooperWeapon
    secondary: TrooperWeapon | None
    armor: Armor
    anti_mech_gear: bool
    specializations: tuple[str, ...]
    implants: tuple[str, ...]

    @property
    def troopers(self) -> int:
        return self.squad_size * self.squads

    @property
    def trooper_weapons(self) -> tuple[TrooperWeapon, ...]:
        return (self.primary, self.secondary) if self.secondary else (self.primary,)

    @property
    def ranging_weapon(self) -> TrooperWeapon:
        """The weapon whose range and traits the whole platoon's fire has."""
        if self.secondary and self.secondary.per_squad >= 2:
            return self.secondary
        return self.primary

    @property
    def sets_fires(self) -> bool:
        return self.ranging_weapon.has("flame") or self.ranging_weapon.has("inferno")

    @property
    def damage_per_trooper(self) -> Fraction:
        """The mean over one squad. A primary weapon counts for 0.6 at most."""
        total = self.primary.per_squad * min(self.primary.damage, MOST_PRIMARY_DAMAGE)
        if self.secondary:
            total += self.secondary.per_squad * self.secondary.damage
        return Fraction(total) / self.squad_size

    def damage_of(self, troopers: int) -> int:
        """The damage that this many of its troopers do when they all hit."""
        return nearest(troopers * self.damage_per_trooper)

    @property
    def field_guns(self) -> list[Fitting]:
        """Its towed guns, including any artillery."""
        return self.weapons

    @property
    def engineers(self) -> bool:
        return any(name.endswith("engineers") for name in self.specializations)

    @property
    def attacks_mechs(self) -> bool:
        """Whether it can make leg and swarm attacks. It needs no anti-'Mech gear to try."""
        return not (self.motive.mechanized or "encumbering" in self.armor.traits or self.field_guns)

    @property
    def divisor(self) -> Decimal:
        """What the damage that it takes is divided by."""
        divisor = self.armor.divisor
        if TSM_IMPLANT in self.implants and divisor == 1 and not self.has("armor-kit"):
            divisor = Decimal("0.5")  # The implant leaves a trooper's muscles bare.
        if DERMAL_ARMOR in self.implants:
            divisor += 1
        return divisor * self.beast.divisor if self.beast else divisor

    @property
    def _slowed_by_weapons(self) -> bool:
        """Whether its squads each haul two support weapons, with nothing to make that easy."""
        if not self.secondary or self.secondary.per_squad < 2 or not self.secondary.has("support"):
            return False
        strengthened = DERMAL_ARMOR in self.implants or TSM_IMPLANT in self.implants
        return not strengthened and "TAG troops" not in self.specializations

    @property
    def ground_mp(self) -> int:
        """Its MP over the ground. With 0, a foot platoon either moves one hex or fires."""
        mp = self.motive.ground_mp
        if self.beast:
            return mp
        if "encumbering" in self.armor.traits and mp > 1:
            mp -= 1
        if self._slowed_by_weapons and self.motive.name not in ("jump", "tracked"):
            mp = max(0, mp - 1)
        return min(mp, 1) if self.has("artillery") else mp

    @property
    def mode_mp(self) -> int:
        """Its jumping, flying or underwater MP, or 0 if it has none of them."""
        motive = self.motive
        if self.beast:
            return motive.mode_mp
        slowed = (motive.mode == JUMP and self._slowed_by_weapons) or (
            motive.mode == FLIGHT and self.secondary is not None
        )
        return max(0, motive.mode_mp - 1) if slowed else motive.mode_mp

    @property
    def best_mp(self) -> int:
        return max(self.ground_mp, self.mode_mp)

    @property
    def mass_kg(self) -> int:
        """What it weighs as cargo, with its beasts, field guns and ammunition."""
        squad_kg = self.squad_size * self.motive.trooper_kg
        if self.motive.whole_ton_squads:
            squad_kg = 1000 * divide_up(squad_kg, 1000)
        if self.beast:
            # A beast that takes more than one rider has a whole squad with it.
            squad_kg += self.beast.mass_kg * (self.squad_size if self.beast.riders == 1 else 1)
        towed_kg = sum(fitting.mass_kg for fitting in self.mounts if fitting.location == FIELD_GUNS)
        return self.squads * squad_kg + self.troopers * self._special_gear_kg + towed_kg

    @property
    def _special_gear_kg(self) -> int:
        """What each trooper carries for the platoon's special training."""
        mass_kg = 0
        if self.engineers:
            mass_kg += 100
        if "paratroops" in self.specializations:
            mass_kg += 50
        if "paramedics" in self.specializations:
            mass_kg += 50
        if self.anti_mech_gear:
            mass_kg += 15
        return mass_kg

    @property
    def tons(self) -> float:
        whole, rest_kg = divmod(self.mass_kg, 1000)
        return self.mass_kg / 1000 if rest_kg else whole

    @property
    def cargo_tons(self) -> int:
        """The whole tons of room that it takes in a transport."""
        return divide_up(self.mass_kg, 1000)

    @property
    def tracks(self) -> list[Track]:
        """Its troopers, whom MegaMek keeps as the structure of location 0, and then each bin's shots."""
        tracks = [Track(TROOPERS, self.troopers, "structure", vital=True, mul_location=0)]
        towed = [fitting for fitting in self.mounts if fitting.location == FIELD_GUNS]
        for ammunition, name in bin_names(self.all("ammunition")).items():
            track = Track(
                name,
                ammunition.shots,
                "shots",
                mul_location=1,
                mul_names=ammunition.item.slot_names,
                mul_slot=towed.index(ammunition) + 1,
            )
            tracks.append(track)
        return tracks


def crew_of(gun: Fitting) -> int:
    """The troopers who serve a field gun: one for each ton, and at least two."""
    return max(2, divide_up(gun.mass_kg, 1000))
