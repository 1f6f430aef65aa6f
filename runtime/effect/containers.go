package effect

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/document"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// localEngines are the names that desktop tools give to their contexts. They count where a context's address is not on
// the disk.
const localEngines = "default desktop-linux colima orbstack rancher-desktop rootless podman podman-machine-default " +
	"podman-machine-default-root minikube"

// engine returns the host or the context of the container engine that a command uses, unless that is this machine's.
func (f *finder) engine(c *op.Command) string {
	if c.Elsewhere {
		return ""
	}
	var others []string
	for _, context := range f.contexts(c) {
		switch {
		case strings.Contains(context, ":"):
			if !isLocalAddress(context) {
				others = append(others, hostOf(context))
			}
		case context != "" && !f.isLocalContext(c, context):
			others = append(others, context)
		}
	}
	return only(others)
}

func isLocalAddress(address string) bool {
	scheme, _, _ := strings.Cut(address, "://")
	return wordlist.Has("unix npipe fd", scheme) || isLoopback(hostOf(address))
}

// isLocalContext goes by the address that Docker keeps for a context, in a folder that is named after its hash.
func (f *finder) isLocalContext(c *op.Command, name string) bool {
	hash := sha256.Sum256([]byte(name))
	folder := cmp.Or(strings.Join(values(c, program.ContextFile), ""), f.getenv(c, "DOCKER_CONFIG"), "~/.docker")
	file := folder + "/contexts/meta/" + hex.EncodeToString(hash[:]) + "/meta.json"
	address := f.setting(c, file, document.JSON, "Endpoints docker Host")
	if address == "" {
		return wordlist.Has(localEngines, name)
	}
	return isLocalAddress(address)
}

// sweeps finds `docker stop $(docker ps -q)`, which reaches the containers of every project.
func (f *finder) sweeps(c *op.Command) {
	for from := range op.All(sources(c)) {
		if !from.Use.Traits.Is(program.Lists) || from.Use.Has(program.Filter) || from.Use.Context() != c.Use.Context() {
			continue
		}
		e := op.Effect{Kind: bundle.StopProcess, Target: c.Use.Name(), Command: c}
		if c.Use.Traits.Is(program.Destructive) {
			e.Kind = bundle.DestroyData
			f.add(e, "deletes the containers or images of every project, with")
		} else {
			f.add(e, "stops the containers of every project, with")
		}
	}
}
