"""The distances, a module for each family. Importing one adds its records to the catalogue."""

import importlib
import pkgutil

from explorer.metrics.catalogue import CATALOGUE, Family


def load() -> None:
    """Import every module of this package, and put the catalogue in the order of families."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    for family in Family:
        for name in [name for name, record in CATALOGUE.items() if record.family is family]:
            CATALOGUE[name] = CATALOGUE.pop(name)
