/** Where an image comes from. */
export interface ImageSource {
  template?: string;
  category?: string;
  url?: string;
  /** The build that `url` gave when the image was first created. */
  build?: string;
  /** A local .image or .zip. */
  from?: string;
  forkOf?: string;
  /** Never stored. Why this machine cannot create the image: its source is in someone else's local file. */
  unavailable?: string;
}
