"""What an update is meant to make of a released save or export, worked out with no game code."""


def convert(save):
    """Edit the parsed document in place, so that it can be compared with the present one."""
    _return_perks(save.get("training", {}))
    stores, refund = save["inventory"], {}
    if order := save["crafts_underway"].pop("charcoal", None):
        refund["coal"] = order["batches"]
    if pit := save["machines"].pop("charcoal_pit", None):
        loads = -(-pit["charge"] // (5_400 * 1_000))
        refund |= {"dirt": 40, "brick": 10, "wood": 4 * loads}
    if "charcoal" in stores:
        refund["coal"] = refund.get("coal", 0) + stores.pop("charcoal")
    peaks = save["run"]["peaks"]
    for good, amount in refund.items():
        if amount:
            stores[good] = stores.get(good, 0) + amount
            peaks[good] = max(peaks.get(good, 0), stores[good])
    for section in "gravestones", "hollow", "summary", "ledger":
        _charcoal_to_coal(save.get(section))


def _return_perks(training):
    same = {"perfect_stranger", "snares", "leftovers", "goose_grease", "more_coal", "barn_dance"}
    if set(perks := training.get("perks", [])) - same:
        training |= {"perks": [key for key in perks if key in same], "perks_returned": True}


def _charcoal_to_coal(value):
    if isinstance(value, dict):
        if "charcoal" in value:
            value["coal"] = value.get("coal", 0) + value.pop("charcoal")
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            _charcoal_to_coal(part)
