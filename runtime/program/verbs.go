package program

// DestroyingVerbs are the subcommands that possibly destroy data in a program that no table lists: ceph osd pool delete.
const DestroyingVerbs = "delete destroy drop purge wipe erase nuke truncate flush prune rm remove del terminate teardown"
