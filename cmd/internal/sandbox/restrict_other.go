//go:build !linux

package sandbox

import (
	"errors"

	"toolgate/runtime/rights"
)

// Missing returns why this machine cannot confine a command, or "".
func Missing() string { return "the sandbox works only on Linux" }

func restrict(*rights.Rights) error { return errors.New(Missing()) }

func canSeal() bool { return false }
