import { Box } from 'ink';
import { Component, type ReactNode } from 'react';
import type { Dashboard } from '../dashboard.ts';
import type { FullScreen } from '../overlays/overlays.ts';
import { layoutOf, type Rect, SMALLEST, splitDown } from '../state/layout.ts';
import { keyFor } from '../terminal/keymap.ts';
import { line } from '../text/line.ts';
import { wrapped } from '../text/wrap.ts';
import { DetailPane } from './detail-pane.tsx';
import { Footer } from './footer.tsx';
import { dockHeight } from './form.tsx';
import { GridView } from './grid.tsx';
import { bannerLines, Header } from './header.tsx';
import { DashboardContext, useDashboard, useStore } from './hooks.ts';
import { ListPane } from './list-pane.tsx';
import { OverlayView } from './overlay.tsx';
import { ReviewView } from './review.tsx';
import { RoomsPane } from './rooms-pane.tsx';
import { At, Dimmed, Rows } from './rows.tsx';
import { TranscriptView } from './transcript.tsx';
import { Welcome } from './welcome.tsx';

/** A fault in drawing ends the dashboard with one line, in place of Ink's stack trace. */
export class App extends Component<{ app: Dashboard }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.app.end(error);
  }

  override render(): ReactNode {
    return (
      <DashboardContext value={this.props.app}>
        {!this.state.hasFailed && <Screen />}
      </DashboardContext>
    );
  }
}

function Screen(): ReactNode {
  const app = useDashboard();
  const { columns: width, rows } = useStore(app.size);
  const banner = bannerLines(useStore(app.banner), width, rows);
  const overlay = useStore(app.overlays.current);
  const screen = useStore(app.overlays.screens).at(-1);
  if (width < SMALLEST.columns || rows < SMALLEST.rows) {
    const tooSmall = wrapped(
      line(`Make this ${SMALLEST.columns}×${SMALLEST.rows} or more. ${keyFor('q')} quits.`),
      width,
    );
    return <Rows lines={tooSmall.slice(0, rows)} width={width} />;
  }
  const body = { x: 0, y: 1 + banner.length, width, height: rows - 2 - banner.length };
  if (overlay?.kind === 'pager') {
    return (
      <Box width={width} height={rows}>
        <OverlayView overlay={overlay} area={{ x: 0, y: 0, width, height: rows - 1 }} />
        <Footer width={width} bottom={rows - 1} />
      </Box>
    );
  }
  if (screen) {
    const area = { x: 0, y: 0, width, height: rows - 1 };
    const [rest] = splitDown(area, area.height - dockHeight(overlay, area));
    return (
      <Box width={width} height={rows}>
        <Dimmed value={overlay?.kind === 'menu'}>
          {rest.height >= 3 && <FullScreenView screen={screen} area={rest} />}
        </Dimmed>
        {overlay && <OverlayView overlay={overlay} area={area} />}
        <Footer width={width} bottom={rows - 1} />
      </Box>
    );
  }
  const [panes] = splitDown(body, body.height - dockHeight(overlay, body));
  return (
    <Box width={width} height={rows}>
      <Header width={width} />
      <At rect={{ ...body, y: 1 }}>
        <Rows lines={banner} width={width} />
      </At>
      <Dimmed value={overlay !== undefined && panes.height === body.height}>
        {panes.height >= 3 && <Panes {...panes} />}
      </Dimmed>
      {overlay && <OverlayView overlay={overlay} area={body} />}
      <Footer width={width} bottom={rows - 1} />
    </Box>
  );
}

function FullScreenView({ screen, area }: { screen: FullScreen; area: Rect }): ReactNode {
  if (screen.kind === 'review') return <ReviewView review={screen} area={area} />;
  if (screen.kind === 'grid') return <GridView grid={screen} area={area} />;
  return <TranscriptView transcript={screen} area={area} />;
}

function Panes(area: Rect): ReactNode {
  const { nav, snapshot, overlays } = useDashboard();
  const { rooms } = useStore(snapshot);
  const view = useStore(nav.view);
  const focus = useStore(nav.pane);
  const listing = useStore(nav.lists[view].listing);
  const isCovered = useStore(overlays.current) !== undefined;
  if (rooms.length === 0) return <Welcome rect={area} />;

  const longestName = Math.max(...rooms.map(({ room }) => room.name.length));
  const layout = layoutOf(area, { view, focus, listRows: listing.entries.length, longestName });
  const focused = isCovered ? undefined : focus;
  const { selected } = listing;
  return (
    <>
      {layout.rooms && <RoomsPane {...layout.rooms} isFocused={focused === 'rooms'} />}
      {layout.list && (
        <ListPane
          key={view}
          rect={layout.list}
          view={view}
          listing={listing}
          isFocused={focused === 'list' || (focused === 'detail' && !selected)}
        />
      )}
      {layout.detail && selected && (
        <DetailPane rect={layout.detail} entry={selected} isFocused={focused === 'detail'} />
      )}
    </>
  );
}
