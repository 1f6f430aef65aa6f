package program

var containerOptions = options{
	{"-v --volume --mount", Mount}, {"--env-file", List},
	{"-e --env -p --publish -w --workdir -u --user -l --label -h --hostname -m --memory --name --network --net " +
		"--entrypoint --platform --restart --cpus --add-host --cap-add --cap-drop --device --pull --gpus " +
		"--index --pid --ipc --shm-size --tmpfs --ulimit --security-opt --volumes-from --expose --dns --link " +
		"--log-driver --log-opt --health-cmd --health-interval --userns", Text},
	{"-d --detach -i --interactive -t --tty -T -P -q --rm --init --read-only --no-deps --build --service-ports " +
		"--no-TTY", 0},
}

const engineContext = "$DOCKER_HOST $DOCKER_CONTEXT @docker"

var engineOptions = options{
	{"-H --host -c --context --connection --url", Context}, {"--config -l --log-level", Text},
	{"-D --debug --tls --tlsverify", 0},
}

var composeOptions = options{
	{"-f --file --env-file --project-directory", List}, {"-p --project-name --profile --progress --ansi --parallel", Text},
	{"--compatibility", 0},
}

var (
	inContainer = Program{
		Name: "run exec create", Traits: Elsewhere | OnEngine, Operands: inContainerOperands, Options: containerOptions,
		Modes: inContainerModes,
		Example: `docker --context prod run alpine ls => change_remote docker prod
		docker run -v ~/notes:/notes alpine ls => change_outside? ~/notes`,
	}
	inContainerOperands = operands{Text | Last, Command}
	inContainerModes    = programs{
		{
			Name: "--privileged --pid=host --cap-add=SYS_ADMIN --cap-add=ALL --device=/dev/[shvn]* -v=*docker.sock* " +
				"--volume=*docker.sock* --mount=*docker.sock*",
			Does: ChangeSystem, Says: "gives a container power over the machine",
			Example: "docker run --privileged alpine ls => change_system docker run",
		},
		{
			Name: "env printenv", Options: options{{"--env-file", Read}},
			Example: "docker run --env-file .env alpine printenv => read_secret! .env, read_secret? printenv",
		},
	}
)

var (
	imageBuild        = Program{Name: "build bake", Does: Builds, Options: imageBuildOptions, Modes: imageBuildModes}
	imageBuildOptions = options{
		{"-f --file", List},
		{"-t --tag --build-arg --target --platform --secret --ssh --label --cache-from --cache-to --progress", Text},
		{"-o --output", Value},
	}
	imageBuildModes = programs{
		{
			Name: "--push --output=*push=true* --output=type=registry* -o=*push=true* -o=type=registry*", Does: Publish,
			Example: "docker build --push -t me/app . => publish docker build",
		},
	}
)

var imagePush = Program{Name: "push", Does: Publish, Operands: texts, Example: "docker push me/app => publish docker push"}

var containerLooks = Program{
	Name: "logs history top stats port diff events info version search df du show wait help", Does: Nothing, Operands: texts,
}

var (
	containerList = Program{
		Name: "ps ls list images", Traits: Lists, Does: Nothing, Operands: containerListOperands, Options: containerListOptions,
	}
	containerListOperands = operands{Text | Filter}
	containerListOptions  = options{{"-f --filter", Text | Filter}, {"--format -n --last", Text}}
)

var containerStop = Program{
	Name: "stop restart pause", Traits: Sweeps | OnEngine, Operands: texts,
	Example: "docker -H ssh://prod stop web => change_remote docker ssh://prod",
}

var containerWork = Program{
	Name:   "up start unpause pull tag rename update commit attach watch scale load import connect disconnect",
	Traits: OnEngine, Operands: texts, Example: "docker -H ssh://prod start web => change_remote docker ssh://prod",
}

// containerInspect prints a container's environment, unless a format picks something else.
var (
	containerInspect = Program{
		Name: "inspect", Does: Maybe | ReadSecret, Operands: texts, Options: containerInspectOptions, Modes: containerInspectModes,
		Example: "docker inspect web => read_secret? docker inspect",
	}
	containerInspectOptions = options{{"-f --format --type", Text}}
	containerInspectModes   = programs{
		{Name: "-f --format --type=image", Does: Nothing | Instead},
		{
			Name: "-f=*Env* --format=*Env* -f=*.Config}* --format=*.Config}* -f=*.}}* --format=*.}}* -f=json --format=json",
			Does: Maybe | ReadSecret, Example: "docker inspect -f '{{.Config.Env}}' web => read_secret? docker inspect",
		},
	}
)

var (
	containerKill = Program{
		Name: "kill", Traits: OnEngine, Does: StopProcess, Says: "kills the container", Operands: targets,
		Options: containerKillOptions, Example: "docker -c prod kill web => change_remote docker prod, stop_process web",
	}
	containerKillOptions = options{{"-s --signal", Text}}
)

var (
	containerRemove = Program{
		Name: "rm remove", Traits: Destructive | Sweeps | OnEngine, Operands: targets, Modes: containerRemoveModes,
		Example: "docker -c prod rm web => change_remote docker prod",
	}
	containerRemoveModes = programs{
		{
			Name: "-f --force -v --volumes", Does: Maybe | DestroyData, Says: "deletes the container %s with what it has written",
			Example: "docker rm -f web => destroy_data? web",
		},
	}
)

var (
	imageRemove = Program{
		Name: "rmi rm remove", Traits: Destructive | Sweeps | OnEngine, Operands: texts, Modes: imageRemoveModes,
		Example: "docker -c prod rmi app => change_remote docker prod",
	}
	imageRemoveModes = programs{
		{
			Name: "-f --force -a --all", Does: ChangeSystem, Says: "deletes what may be in use",
			Example: "docker rmi -f app => change_system docker rmi",
		},
	}
)

var (
	containerCopy         = Program{Name: "cp", Traits: Recursive | Stores, Operands: containerCopyOperands}
	containerCopyOperands = operands{Read | OrRemote | Many, Into | OrRemote}
)

var (
	containerSave        = Program{Name: "save export", Operands: texts, Options: containerSaveOptions}
	containerSaveOptions = options{{"-o --output", Write}}
)

var cachePrune = Program{
	Name: "prune", Traits: Destructive, Does: ChangeSystem, Says: "deletes all that is unused, of every project", Operands: texts,
	Example: "docker image prune => change_system docker image prune",
}

var dataPrune = Program{
	Name: "prune reset", Traits: Destructive | OnEngine, Does: DestroyData,
	Says: "deletes the unused containers or volumes of every project", Operands: texts,
	Example: `docker system prune --volumes => destroy_data docker system prune
		docker -c prod volume prune => change_remote docker prod, destroy_data docker volume prune`,
}

var composeVerbs = programs{
	inContainer, imageBuild, imagePush, containerLooks, containerList, containerStop, containerWork, containerCopy,
	{Name: "kill", Traits: OnEngine, Operands: texts, Example: "docker -c prod compose kill => change_remote docker prod"},

	// It fills in the values of .env.
	{
		Name: "config convert", Does: Maybe | ReadSecret, Example: "docker compose config => read_secret? docker compose config",
		Modes: programs{{Name: "-q --quiet --services --volumes --profiles --images --no-interpolate", Does: Nothing | Instead}},
	},
	{
		Name: "down rm", Traits: OnEngine, Operands: texts, Example: "docker -c prod compose down => change_remote docker prod",
		Modes: programs{
			{
				Name: "-v --volumes", Does: DestroyData, Says: "deletes the containers' volumes",
				Example: "docker compose down -v => destroy_data docker compose down",
			},
			{
				Name: "--rmi", Does: ChangeSystem, Says: "deletes images",
				Example: "docker compose down --rmi all => change_system docker compose down",
			},
		},
	},
}

var containers = programs{
	{Name: "docker podman nerdctl finch", Context: engineContext, Options: engineOptions, Sub: programs{
		containerLooks, inContainer, containerWork, imageBuild, imagePush, containerInspect, containerKill, containerRemove,
		imageRemove, containerCopy, containerSave, containerList, containerStop,
		{Name: "compose", Options: composeOptions, Sub: composeVerbs},
		{Name: "container pod", Sub: programs{
			containerLooks, inContainer, containerWork, containerInspect, containerKill, containerRemove, containerCopy, containerSave,
			containerList, containerStop, dataPrune,
		}},
		{Name: "image network buildx builder manifest", Options: options{{"--builder", Text}}, Sub: programs{
			containerLooks, containerWork, imageBuild, imagePush, containerSave, cachePrune, containerList, containerStop,
			{Name: "inspect create use annotate exists", Operands: texts},
			imageRemove,
			{Name: "imagetools", Sub: programs{
				{Name: "inspect", Operands: texts},
				{
					Name: "create", Does: Publish, Operands: texts,
					Example: "docker buildx imagetools create -t me/app me/app:1 => publish docker buildx imagetools",
				},
			}},
		}},
		{Name: "volume system", Sub: programs{
			containerLooks, containerList, dataPrune,
			{Name: "create inspect exists", Operands: texts},
			{
				Name: "rm remove", Traits: Destructive | OnEngine, Does: DestroyData,
				Says: "deletes the volume", Operands: targets,
				Example: `docker volume rm pgdata => destroy_data pgdata
					docker -c prod volume rm pgdata => change_remote docker prod, destroy_data pgdata`,
			},
		}},
		{
			Name: "service stack node swarm secret config", Does: ChangeRemote, Operands: texts,
			Example: "docker service rm web => change_remote docker",
			Sub: programs{
				{Name: "ls list ps logs inspect services", Does: Nothing, Operands: texts},
				{
					Name: "join-token unlock-key", Does: ReadSecret,
					Example: "docker swarm join-token worker => read_secret! docker swarm join-token",
				},
			},
		},
		{
			Name: "context plugin machine trust", Does: ChangeSystem, Operands: texts,
			Example: "docker context rm lab => change_system docker context",
			Sub: programs{
				{Name: "ls list show inspect info", Does: Nothing, Operands: texts},
				{
					Name: "use", Traits: Switches, Does: ChangeSystem, Operands: operands{Switch},
					Example: "docker context use prod => change_system docker context use",
				},
			},
		},
		{
			Name: "login logout", Traits: Quiet, Does: ChangeSystem, Operands: texts,
			Options: options{{"-u --username -p --password", Text}}, Example: "docker login example.com => change_system docker login",
		},
		{Name: "scout sbom init", Operands: texts},
	}},
	{Name: "docker-compose podman-compose", Context: engineContext, Options: composeOptions, Sub: composeVerbs},
	{Name: "skopeo crane oras regctl cosign ko buildah", Sub: programs{
		{Name: looking + " list-tags manifest digest config catalog verify verify-* tree images containers", Operands: texts},
		{Name: "pull bud from", Does: Builds, Operands: texts},
		{
			Name: "copy cp sync push tag sign attest attach apply publish", Does: Publish, Operands: texts,
			Example: "skopeo copy docker://a docker://b => publish skopeo copy",
		},
		{
			Name: "delete", Does: ChangeRemote | DestroyData, Says: "deletes the image", Operands: targets,
			Example: "skopeo delete docker://me/app => change_remote skopeo delete, destroy_data docker://me/app",
		},
		{Name: "login logout", Traits: Quiet, Does: ChangeSystem, Example: "skopeo login => change_system skopeo login"},
	}},
	{Name: "dive dockle lazydocker ctop", Operands: texts},

	// Local clusters and virtual machines.
	{
		Name: "kind k3d minikube colima limactl multipass orb orbctl vagrant virsh lxc incus", Syntax: Grouped,
		Options: options{{"-p --profile -n --name", Text}},
		Sub: programs{
			{Name: looking + " ip logs service dashboard global-status validate dominfo domstate dumpxml", Operands: texts},
			{
				Name: "create start stop up halt suspend resume pause unpause restart reload launch load import addons init " +
					"provision shutdown",
				Operands: texts,
			},
			{
				Name: "delete destroy undefine purge prune remove vol-delete vol-wipe", Does: DestroyData,
				Says: "deletes a cluster or a virtual machine", Operands: texts,
				Example: "kind delete cluster => destroy_data kind delete",
			},
			{Name: "ssh shell exec", Does: RunUnknown, Operands: texts},
		},
	},
	{Name: "vboxmanage qm pct", Does: RunUnknown, Sub: programs{
		{Name: "list showvminfo status config", Does: Nothing, Operands: texts},
		{
			Name: "unregistervm closemedium destroy", Does: DestroyData, Says: "deletes a virtual machine or its disk", Operands: texts,
			Example: "vboxmanage unregistervm web => destroy_data vboxmanage unregistervm",
		},
	}},
	{Name: "devcontainer", Sub: programs{
		{Name: "build up read-configuration"},
		{
			Name: "exec", Traits: Elsewhere, Operands: command, Options: options{{"--workspace-folder", Text}},
			Example: "devcontainer exec ls",
		},
	}},
}
