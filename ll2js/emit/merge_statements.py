"""Move an assignment into the next statement, if that statement starts by reading the assigned variable.

    a = H[q]; if (a < 0) ...   =>   if ((a = H[q]) < 0) ...

A stack machine then neither drops the value nor loads it again. Nothing is evaluated before that read, so the order of
effects is unchanged, and a register machine needs no copy of an earlier operand.
"""

from ll2js.emit import js_ast as js

_MAX_CHAIN_LENGTH = 4
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="} | {name: name for name in "+ * & | ^ === !==".split()}


def merge_assignments(statements: list[js.Statement]) -> list[js.Statement]:
    """`statements` with each assignment to a variable moved into its successor where that is possible."""
    merged: list[js.Statement] = []
    chain_length = 0
    for statement in statements:
        field = _FIRST_FIELDS.get(type(statement))
        if merged and chain_length < _MAX_CHAIN_LENGTH and _absorb_assignment(merged[-1], statement, field):
            merged[-1] = statement
            chain_length += 1
        else:
            merged.append(statement)
            chain_length = 0
    return merged


def merge_into_condition(loop: js.Loop) -> None:
    """Move an assignment that ends the body of the `do` loop `loop`, which has no `continue`, into its condition."""
    if loop.body and _absorb_assignment(loop.body[-1], loop, "condition"):
        loop.body = loop.body[:-1]


def _absorb_assignment(previous: js.Statement, statement: js.Statement, field: str | None) -> bool:
    if field is None or type(previous) is not js.ExpressionStatement:
        return False
    assignment = previous.expression
    if type(assignment) is js.Assignment:
        variable = assignment.target
    elif type(assignment) is js.Unary and assignment.operator in ("++", "--"):
        variable = assignment.operand
    else:
        return False
    return type(variable) is js.Identifier and _replace_first_read(statement, field, variable, assignment)


def _replace_first_read(node: object, field: str, variable: js.Expression, assignment: js.Expression) -> bool:
    while (child := getattr(node, field)) is not variable:
        if type(child) is js.Binary:
            if child.right is variable and type(child.left) is js.Identifier and child.operator in _MIRRORED:
                child.left, child.operator, child.right = variable, _MIRRORED[child.operator], child.left
            node, field = child, "left"
        elif type(child) is js.Assignment:
            if type(child.target) is js.Index:
                node, field = child.target, "target"
            elif child.operator == "=":
                node, field = child, "value"
            else:
                return False
        elif (type(child) is js.Unary and child.operator in ("++", "--")) or type(child) not in _FIRST_FIELDS:
            return False
        else:
            node, field = child, _FIRST_FIELDS[type(child)]
    setattr(node, field, assignment)
    return True


_FIRST_FIELDS: dict[type, str] = {
    js.ExpressionStatement: "expression",
    js.If: "condition",
    js.Return: "value",
    js.Switch: "value",
    js.Conditional: "condition",
    js.Index: "target",
    js.Unary: "operand",
}
"""The field of each node that is evaluated first."""
