"""What each key action does, unless it only moves, marks or opens a line for its verb."""

from collections.abc import Callable

from dented.tui.dashboard.modes import shortcuts
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.condition_list import ConditionList
from dented.tui.dashboard.modes.edit import EditFields
from dented.tui.dashboard.modes.fix_picker import FixPicker
from dented.tui.dashboard.modes.initiative import Initiative
from dented.tui.dashboard.modes.jump import Jump
from dented.tui.dashboard.modes.log_viewer import LogViewer
from dented.tui.dashboard.modes.mode import Mode, ModeContext
from dented.tui.dashboard.modes.pager import DetailPager, HelpPager
from dented.tui.dashboard.modes.scene_picker import ScenePicker
from dented.tui.dashboard.modes.strike_line import StrikeLine

# By the id of the action. `Browse` opens the menu itself, since the menu calls back into it.
MODES: dict[str, Callable[[ModeContext], Mode]] = {
    "command": CommandLine,
    "strike": StrikeLine,
    "conditions": ConditionList,
    "jump": Jump,
    "scenes": ScenePicker,
    "fix": FixPicker,
    "initiative": Initiative,
    "edit": EditFields,
    "detail": DetailPager,
    "log": LogViewer,
    "help": HelpPager,
}
SHORTCUTS: dict[str, Callable[[ModeContext], None]] = {
    "mend": shortcuts.mend,
    "mark_foes": shortcuts.mark_foes,
    "roll_initiative": shortcuts.roll_initiative,
    "bring_back": shortcuts.bring_back,
}
