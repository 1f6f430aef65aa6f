//go:build !race

// The race detector cannot itself start under the limit.

package bundle

import (
	"errors"
	"testing"
)

func TestTooLittleAddressSpaceIsAnError(t *testing.T) {
	if !inNewProcess(t, "ulimit -v 2000000") {
		return
	}
	for range 2 {
		if _, err := CompileRE2("a"); !errors.Is(err, ErrNoRE2) {
			t.Errorf("the error is %v", err)
		}
	}
}
