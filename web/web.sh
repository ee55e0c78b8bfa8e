# The `web` command of ./dev, which reads this file.

wasm=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-target}

fail() {
    echo "$*" >&2
    exit 1
}

# The tool must be of just the version that the program is built with.
find_bindgen() {
    local version tools
    version=$(cargo pkgid --locked wasm-bindgen)
    version=${version##*@}
    bindgen=wasm-bindgen
    [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]] || return 0
    tools=$built/wasm-bindgen-$version
    bindgen=$tools/bin/wasm-bindgen
    [[ -x $bindgen ]] || cargo install wasm-bindgen-cli --version "=$version" --bin wasm-bindgen --root "$tools"
}

# Builds the example $1 into the folder $2. Further arguments go to wasm-bindgen.
build_wasm() {
    [[ -d $(rustc --print target-libdir --target $wasm) ]] ||
        fail "This Rust has no wasm target. Install it with: rustup target add $wasm"
    find_bindgen
    cargo build --locked --profile web --target $wasm --example "$1"
    "$bindgen" --target web --no-typescript --remove-producers-section "${@:3}" \
        --out-dir "$2" "$built/$wasm/web/examples/$1.wasm"
}

# No older Binaryen has been tried on what Rust and wasm-bindgen now write.
has_binaryen() {
    local version
    version=$(wasm-opt --version 2>/dev/null | awk '{ print $3 }') || true
    ((${version:-0} >= 121))
}

build_site() {
    if has_binaryen; then
        build_wasm sandbox "$1"
        # In the order of their names, like functions lie side by side, and so compress better.
        wasm-opt -Oz --reorder-functions-by-name --strip-debug "$1/sandbox_bg.wasm" -o "$1/sandbox_bg.wasm"
    else
        build_wasm sandbox "$1" --remove-name-section
        echo "With wasm-opt of Binaryen 121 or later on the PATH, the download would be smaller." >&2
    fi
    mkdir -p "$1/assets"
    cp assets/*.ron "$1/assets"
    sed "s/WASM_BYTES/$(wc -c <"$1/sandbox_bg.wasm")/" web/index.html >"$1/index.html"
    echo "The page is in $1"
}

check_site() {
    local checks=$built/web-check
    command -v npm >/dev/null || fail "The check needs Node.js with npm, and Chromium."
    command -v chromium >/dev/null || [[ -n ${CHROMIUM:-} ]] || need chromium
    need xvfb xauth xdotool openbox
    build_site "$checks/site"
    build_wasm pins "$checks/site" --remove-name-section
    npm install --silent --no-save --prefix "$checks" playwright-core@1 sirv@3
    cp web/*.mjs "$checks"
    export CHROMIUM=${CHROMIUM:-$(command -v chromium)}
    # A window has the focus and fills the screen only under a window manager.
    xvfb-run -a -s "-screen 0 1024x768x24" sh -c 'openbox & node "$0"' "$checks/check.mjs"
}

web() {
    case $#:${1:-} in
    0:)
        local python
        python=$(command -v python3 || command -v python) ||
            fail "Serving the page needs Python 3. Or serve the folder of ./dev web --build DIR yourself."
        build_site "$built/site"
        echo "Open http://localhost:${PORT:-8000}"
        exec "$python" -m http.server --bind 127.0.0.1 --directory "$built/site" "${PORT:-8000}"
        ;;
    2:--build) build_site "$(cd "$called_from" && mkdir -p "$2" && cd "$2" && pwd)" ;;
    1:--check) check_site ;;
    *) fail "Usage: ./dev web [--build DIR | --check]" ;;
    esac
}
