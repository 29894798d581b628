"""What every screen is handed."""

from dataclasses import dataclass

from maquette.studio import Studio
from maquette_ui.agents.roster import Roster
from maquette_ui.bus import Bus
from maquette_ui.look.dialogs import Toast
from maquette_ui.look.theme import Theme
from maquette_ui.models.chooser import ModelChooser
from maquette_ui.tasks import Tasks
from maquette_ui.web.renderer import HiddenRenderer
from maquette_ui.web.spare import Spare


@dataclass(frozen=True)
class Services:
    studio: Studio
    bus: Bus
    tasks: Tasks
    theme: Theme
    toast: Toast
    models: ModelChooser
    agents: Roster
    previews: Spare
    renderer: HiddenRenderer
