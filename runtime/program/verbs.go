package program

import (
	"toolgate/bundle"
	"toolgate/runtime/wordlist"
)

// DestroyingVerbs say that data is destroyed.
const DestroyingVerbs = "delete destroy drop purge wipe erase nuke obliterate truncate flush prune rm remove del terminate teardown"

// EffectOfVerb returns what a subcommand possibly does in a program that no table lists: ceph osd pool delete.
func EffectOfVerb(verb string) (effect bundle.Effect, ok bool) {
	switch {
	case wordlist.Has(DestroyingVerbs, verb):
		return bundle.DestroyData, true
	case wordlist.Has("deploy undeploy redeploy", verb):
		return bundle.ChangeRemote, true
	}
	return bundle.Publish, verb == "publish"
}
