# Two shortcuts for Mini Lights Out. Each is the whole program with its first arguments fixed.
CARGO = cargo
SHORTCUT = $(CARGO) build --release --locked --bin shortcut --features shortcut
BUILT = "$${CARGO_TARGET_DIR:-target}/release/shortcut"

# Cargo knows what is out of date, and both shortcuts are built at one path.
.PHONY: all clean web npm SolveLightsOut AnalyzeLightsOut
.NOTPARALLEL:

all: SolveLightsOut AnalyzeLightsOut

SolveLightsOut:
	FLIPWISE_SHORTCUT="play mini_lights_out" $(SHORTCUT)
	cp -f $(BUILT) $@

AnalyzeLightsOut:
	FLIPWISE_SHORTCUT="analyze mini_lights_out" $(SHORTCUT)
	cp -f $(BUILT) $@

# The page, as dist/flipwise.html, and as dist/site to host.
web:
	web/build

# The JavaScript package, as dist/flipwise-VERSION.tgz.
npm:
	packages/javascript/build

clean:
	rm -f SolveLightsOut AnalyzeLightsOut
	rm -rf dist web/generated packages/javascript/generated packages/javascript/lib
	$(CARGO) clean
