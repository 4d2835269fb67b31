"""The stages of a hand, in order. A house rule that adds a choice is one class, listed here."""

from euchre.cardplay.stages.bidding import Bidding, BlindCall
from euchre.cardplay.stages.poor_hands import AceNoFace, FarmersBidding, GoingUnder
from euchre.cardplay.stages.preparing import LoneDefence, PartnersBest, PickUp
from euchre.cardplay.stages.stage import Stage
from euchre.cardplay.stages.tricks import Tricks, TricksWithCardCall

# A house rule's stage comes before the usual stage that it replaces, which is then skipped.
STAGES: tuple[type[Stage], ...] = (
    BlindCall,
    AceNoFace,
    GoingUnder,
    FarmersBidding,
    Bidding,
    PickUp,
    PartnersBest,
    LoneDefence,
    TricksWithCardCall,
    Tricks,
)
