package program

// mediaTools convert images, sound, video and documents.
var mediaTools = programs{
	{
		Name: "ffmpeg", Syntax: Words, Does: Builds,
		Options: options{{"-i", Read | OrRemote}, {"-f -vf -af -filter_complex -c -c:v -c:a -ss -t -to -r -map -loglevel", Text}},
		Example: "ffmpeg -i in.mov ~/out.mp4 => change_outside? ~/out.mp4",
	},
	{
		Name: "ffprobe mediainfo identify soxi pdfinfo pdffonts fc-list fc-match fc-query pdfgrep pngcheck afinfo afplay ffplay " +
			"say espeak tesseract zbarimg chafa imgcat",
		Does: Nothing,
	},
	{
		Name: "convert magick mogrify montage composite compare gm vips sox lame flac cwebp dwebp avifenc optipng oxipng pngquant " +
			"pngcrush jpegoptim gifsicle svgo rsvg-convert inkscape potrace qrencode iconutil",
		Does: Builds,
	},
	{
		Name: "pandoc asciidoctor typst tectonic latexmk pdflatex xelatex lualatex bibtex biber groff quarto marp weasyprint " +
			"wkhtmltopdf libreoffice soffice markitdown",
		Does: Builds,
	},
	{
		Name: "qpdf pdftk pdftoppm pdftocairo pdfimages pdfunite pdfseparate mutool gs ocrmypdf dot neato mmdc plantuml d2 gnuplot " +
			"vhs agg",
		Does: Builds,
	},
	{Name: "pdftotext", Syntax: Words, Operands: operands{Read, Write}, Options: options{{"-f -l -enc", Text}, {"-layout -raw -q", 0}}},
	{Name: "exiftool", Syntax: Words, Modes: programs{{Name: "-overwrite_original -all -delete_original", Does: Builds}}},
	{Name: "sips", Options: options{{"-g --getProperty", Text}}, Modes: programs{
		{Name: "-s --setProperty -z -Z -r -c -f -p -o --out --resampleWidth --resampleHeight", Does: Builds},
	}},
	{Name: "textutil", Syntax: Words, Modes: programs{{Name: "-convert -cat", Does: Builds}}},
	{
		Name: "yt-dlp youtube-dl gallery-dl", Does: Fetches | Builds, Operands: operands{URL},
		Options: options{{"-o --output -P --paths", Write}, {"-f --format", Text}, {"--exec", Script}},
		Example: "yt-dlp -P ~/videos https://example.com/v => change_outside ~/videos",
		Modes: programs{
			{
				Name: "--cookies-from-browser", Does: Maybe | ReadSecret,
				Example: "yt-dlp --cookies-from-browser chrome example.com => read_secret? yt-dlp",
			},
		},
	},
}
