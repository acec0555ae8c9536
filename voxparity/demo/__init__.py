"""A synthetic French broadcast corpus, with two made-up systems and a planted gap."""

from voxparity.demo.files import write_demo
from voxparity.demo.systems import PLANTED_GAPS

__all__ = ["PLANTED_GAPS", "write_demo"]
