"""Which settings a scene lets the hand change, and the same scene with fewer of them."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from mlviz.figures.planes import class_dots, class_legend, marker_size
from mlviz.figures.scene import Area, Dots, Examples, Handle, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS


def in_picture(scene: Scene) -> set[str]:
    """The settings that need no control beside the picture."""
    names = {scene.probe, *(own.setting for own in (scene.editor, scene.stepper) if own)}
    names |= {name for button in scene.buttons for name in button.pick}
    handles = (mark for panel in scene.panels for mark in panel.marks if isinstance(mark, Handle))
    return set(filter(None, names)) | {name for handle in handles for name in handle.names}


def only_changing(scene: Scene, free: Collection[str]) -> Scene:
    """Knobs go too: a step has its few controls beside its words."""
    editor = scene.editor if scene.editor and scene.editor.setting in free else None
    # The drawing tools were the classes' legend.
    classes = class_legend(scene.editor.class_names) if scene.editor and not editor else []
    shown = any(isinstance(mark, Examples) for panel in scene.panels for mark in panel.marks)
    return replace(
        scene,
        panels=[
            # Those beside a leading panel are far smaller than an even share.
            _panel(
                panel, set(free), bool(editor), len(scene.panels) * (4 if scene.lead and i else 1)
            )
            for i, panel in enumerate(scene.panels)
        ],
        legend=list(dict.fromkeys([*(classes if shown else ()), *scene.legend])),
        editor=editor if shown else None,
        probe=scene.probe if scene.probe in free else None,
        stepper=scene.stepper if scene.stepper and scene.stepper.setting in free else None,
        buttons=[button for button in scene.buttons if set(button.pick) <= set(free)],
    )


def _panel(panel: Panel, free: set[str], editable: bool, panels: int) -> Panel:
    marks = [each for mark in panel.marks for each in _mark(mark, free, editable, panels)]
    tools = [tool for tool in panel.tools if set(tool.pick) <= free]
    return replace(panel, marks=marks, knob=None, chooser=None, knobs={}, tools=tools)


def _mark(mark: Mark, free: set[str], editable: bool, panels: int) -> Iterator[Mark]:
    match mark:
        case Examples() if not editable:
            yield from class_dots(mark.points, mark.classes, marker_size(len(mark.points), panels))
        case Handle() if not mark.names <= free:
            yield Dots([mark.x, mark.y], FOCUS, size=13)
        case Area() if mark.pick and not set(mark.pick) <= free:
            yield replace(mark, pick=None)
        case Dots() if any(not set(pick) <= free for pick in mark.picks):
            yield replace(mark, picks=())
        case _:
            yield mark
