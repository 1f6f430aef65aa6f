// Command empty is the least that a Go process can cost.
package main

func main() {}
