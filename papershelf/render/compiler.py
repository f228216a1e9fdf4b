"""Changes to the Python that Jinja makes of a template, which save a third of the rendering time.

They use Jinja's private parts. A test compares a whole site with the one that stock Jinja writes.
"""

from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from papershelf.render.translation import ConstantPhrases


class BuiltIn(str):
    """The file name of a template of ours. These ask only for attributes that exist, so they can
    do without Jinja's fallbacks from an attribute to a key to an undefined value."""

    __slots__ = ()


def escape_for_output(value: Any) -> str:
    """`markupsafe.escape`, without making a `Markup` of what is only going to be joined."""
    if type(value) is not str:
        return value if type(value) is Markup else escape(value)
    if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
        return escape(value)
    return value


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        gettext: Any = self.environment.globals.get("_")
        super().visit_Template(ConstantPhrases(gettext).visit(node) if gettext else node, frame)
        self.writeline(f"from {__name__} import escape_for_output as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        if isinstance(self.filename, BuiltIn) and getattr(node.node, "name", "") != "self":
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        called = self.environment.globals.get(getattr(node.node, "name", ""))
        if isinstance(self.filename, BuiltIn) and not hasattr(called, "jinja_pass_arg"):
            self.visit(node.node, frame)
            self.write("(")
            for argument in (*node.args, *node.kwargs):
                self.visit(argument, frame)
                self.write(", ")
            self.write("caller=caller)" if forward_caller else ")")
        else:
            super().visit_Call(node, frame, forward_caller=forward_caller)

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:  # noqa: N802
        """Yield a run of text and values once, since each yield passes through every block."""
        if frame.buffer or frame.require_output_check or len(node.nodes) == 1:
            super().visit_Output(node, frame)
        else:
            self.buffer(run := frame.copy())
            super().visit_Output(node, run)
            self.simple_write(f"concat({run.buffer})", frame)
