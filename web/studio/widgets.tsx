// Small parts that every tab uses.
import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Files, Picture } from "./messages";

type ButtonProps = {
  label: string;
  icon?: LucideIcon;
  /** A "bare" button shows only its icon, and a "short" one does so on a narrow screen. */
  look?: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick(): unknown;
};

export function Button({ label, icon: Icon, look = "", disabled, pressed, onClick }: ButtonProps) {
  // A disabled button would drop the keyboard's focus.
  return (
    <button type="button" class={`button ${look}`} title={/bare|short/.test(look) ? label : undefined} aria-disabled={disabled} aria-pressed={pressed} onClick={() => disabled || onClick()}>
      {Icon && <Icon size={18} aria-hidden="true" />}
      <span>{label}</span>
    </button>
  );
}

type FileButtonProps = Omit<ButtonProps, "onClick"> & { accept?: string; folder?: boolean; onFiles(files: File[]): unknown };

export function FileButton({ accept, folder, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const choose = (chooser: HTMLInputElement) => {
    if (chooser.files?.length) onFiles([...chooser.files]);
    chooser.value = "";
  };
  useLayoutEffect(() => void input.current?.toggleAttribute("webkitdirectory", Boolean(folder)), [folder]);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden accept={accept} onChange={(event) => choose(event.currentTarget)} />
    </>
  );
}

/** The handlers for an element on which files may be dropped. */
export const dropTarget = (use: (dropped: DataTransfer) => unknown) => ({
  onDragOver: (event: DragEvent) => event.preventDefault(),
  onDrop(event: DragEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer?.files.length) use(event.dataTransfer);
  },
});

export function Pixels({ picture, files }: { picture: Picture; files: Files }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const bytes = files[picture.file];
  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes.buffer), picture.width), 0, 0);
  }, [bytes, picture.width]);
  return <canvas ref={canvas} class="pixels" width={picture.width} height={picture.height} aria-hidden="true" />;
}

type TextFieldProps = { label: string; value: string; longest?: number; rows?: number; commit(text: string): Promise<unknown> };

/** It commits on Enter or on leaving, and keeps a text that was refused so that it can be mended. */
export function TextField({ label, value, longest, rows, commit }: TextFieldProps) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    if (field.current) field.current.value = value;
  }, [value]);
  const shared = { id, ref: field, maxLength: longest, dir: "auto" as const, onChange: () => commit(field.current?.value ?? "") };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" autocomplete="off" {...shared} />}
    </div>
  );
}

export type Option = [value: string, words: string];
type ChooserProps = { label: string; value: string; options: Option[]; choose(value: string): unknown };

export function Select({ label, value, options, choose }: ChooserProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => choose(event.currentTarget.value)}>
        {options.map(([name, words]) => <option key={name} value={name}>{words}</option>)}
      </select>
    </div>
  );
}

export function Segments({ label, value, options, choose }: ChooserProps) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([name, words]) => <Button key={name} label={words} pressed={name === value} onClick={() => name === value || choose(name)} />)}
      </div>
    </fieldset>
  );
}

export function Dialog({ title, look = "", onClose, children }: { title: string; look?: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={look} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id} dir="auto">{title}</h2>
        <Button label="Close" icon={X} look="bare" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
