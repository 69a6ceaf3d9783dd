"""The mode that each key action opens."""

from collections.abc import Callable

from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.edit import EditFields
from dented.tui.dashboard.modes.fix_picker import FixPicker
from dented.tui.dashboard.modes.initiative import Initiative
from dented.tui.dashboard.modes.jump import Jump
from dented.tui.dashboard.modes.log_viewer import LogViewer
from dented.tui.dashboard.modes.mode import Mode, ModeContext
from dented.tui.dashboard.modes.pager import DetailPager, HelpPager
from dented.tui.dashboard.modes.scene_picker import ScenePicker

# By the id of the action. `Browse` opens the menu itself, since the menu calls back into it.
MODES: dict[str, Callable[[ModeContext], Mode]] = {
    "command": CommandLine,
    "jump": Jump,
    "scenes": ScenePicker,
    "fix": FixPicker,
    "initiative": Initiative,
    "edit": EditFields,
    "detail": DetailPager,
    "log": LogViewer,
    "help": HelpPager,
}
