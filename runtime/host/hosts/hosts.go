// Package hosts lists the coding agents that toolgate gates.
package hosts

import (
	"toolgate/runtime/host"
	"toolgate/runtime/host/omp"
)

// All begins with omp, which is the default.
var All = []*host.Host{&omp.Host}

// Named returns a host, or nil if there is none of that name. The empty name is omp's.
func Named(name string) *host.Host {
	for _, h := range All {
		if name == "" || h.Name == name {
			return h
		}
	}
	return nil
}
