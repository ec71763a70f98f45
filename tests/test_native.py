"""The border between Python and Rust."""

import pytest
import rubricate as rb
from rubricate.base import errors


def test_a_bug_of_ours_is_no_refusal():
    with pytest.raises(errors.InternalError, match="row 3") as caught:
        errors.fail_at_row(3, f"{errors.BUG}: index out of bounds")
    assert not isinstance(caught.value, rb.RubricateError)
    with pytest.raises(rb.RubricateError, match="row 3"):
        errors.fail_at_row(3, "the text is no UTF-8")
